{# The projected basket with the most items among those frequent by themselves.
   out: at most one row of grp, items #}
{% import "patterns/masks.sql" as mask %}
select n.grp, {{ mask.size(words) }} as items
from {{ projected }} as p
join {{ level }} as n on n.node = p.node
where p.weight >= n.min_count
order by items desc, n.grp
limit 1
