{# The projected basket with the most items among those frequent by themselves. Items that
   are `contested` do not count.
   out: at most one row of grp, items #}
{% import "patterns/masks.sql" as mask %}
{% if contested %}
with free as (
    select parent, {{ mask.gather("position", words) }}
    from {{ level }} as n
    anti join {{ contested }} as c on c.node = n.node
    where siblings > 0
    group by parent
),
uncontested as (
    select p.node, {% for w in range(words) %}p.m{{ w }} & f.m{{ w }} as m{{ w }}, {% endfor %}p.weight
    from {{ projected }} as p
    join {{ level }} as n on n.node = p.node
    join free as f on f.parent = n.parent
)
{% endif %}
select n.grp, {{ mask.size(words) }} as items
from {{ "uncontested" if contested else projected }} as p
join {{ level }} as n on n.node = p.node
where p.weight >= n.min_count
order by items desc, n.grp
limit 1
