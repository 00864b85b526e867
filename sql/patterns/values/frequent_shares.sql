{# One level of min-Apriori. Support is rounded to a whole number of ticks before it is compared.
   Parent and code are grouped as one number, which is quicker. A single item's parent is its group.
   in:  extended (see holders/extended.sql), parents (the level before), codes (the highest code)
   out: node, parent, code, grp, items, count, ticks #}
with summed as (
    select edge, cast(sum(weight) as bigint) as count, cast(sum(v1) as bigint) + {{ tick // 2 }} as units
    from (select parent * {{ codes + 1 }} + code as edge, weight, v1 from {{ extended }})
    group by edge
),
frequent as (
    select {{ d.divide_whole("edge", codes + 1) }} as parent, cast(edge % {{ codes + 1 }} as int) as code, count,
        {{ d.divide_whole("units", tick) }} as ticks
    from summed
    where units >= {{ least_ticks * tick }} and count >= {{ least_count }}
)
select cast(row_number() over (order by s.parent, s.code) as bigint) as node, s.parent, s.code,
    {{ "p.grp" if parents else "s.parent" }} as grp,
    {{ d.concat("p.items", d.list(["s.code"])) if parents else d.list(["s.code"]) }} as items, s.count, s.ticks
from frequent as s
{% if parents %}
join {{ parents }} as p on p.node = s.parent
{% endif %}
