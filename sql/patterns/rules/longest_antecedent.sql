select coalesce(max({{ d.size("antecedent") }}), 1) as length from {{ rules }}
