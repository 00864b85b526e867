{# One level of patterns.
   in:  counts(parent, step, count); parents, the level before
   out: node, parent, step, count, steps #}
{% set added = d.list(["cast(c.step as bigint)"]) %}
select
    {{ "cast(row_number() over (order by c.parent, c.step) as int)" if parents else "c.step" }} as node,
    c.parent, c.step, c.count,
    {{ d.concat("p.steps", added) if parents else added }} as steps
from {{ counts }} as c
{% if parents %}
join {{ parents }} as p on p.node = c.parent
{% endif %}
where c.count >= {{ least }}
