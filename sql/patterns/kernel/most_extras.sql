select coalesce(max({{ d.size("extras") }}), 0) as extras from {{ families }}
