{# How many items have no line of ancestors, how many have several, and the first of each.
   out: unmapped, first_unmapped, shared, first_shared #}
select count(*) filter (where paths = 0) as unmapped, min(n0) filter (where paths = 0) as first_unmapped,
    count(*) filter (where paths > 1) as shared, min(n0) filter (where paths > 1) as first_shared
from (
    select n0, count(coalesce({% for i in range(1, depth + 1) %}n{{ i }}, {% endfor %}null)) as paths
    from {{ lineages }}
    group by n0
)
