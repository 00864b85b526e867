{# One level of min-Apriori. Support is rounded to a whole number of ticks before it is compared.
   in:  extended (see holders/extended.sql), parents (the level before)
   out: node, parent, code, grp, items, count, ticks #}
with summed as (
    select grp, parent, code, cast(sum(weight) as bigint) as count,
        cast({{ d.divide_whole("sum(v1) + " ~ tick // 2, tick) }} as bigint) as ticks
    from {{ extended }}
    group by grp, parent, code
)
select cast(row_number() over (order by s.parent, s.code) as bigint) as node, s.parent, s.code, s.grp,
    {{ d.concat("p.items", d.list(["s.code"])) if parents else d.list(["s.code"]) }} as items, s.count, s.ticks
from summed as s
{% if parents %}
join {{ parents }} as p on p.node = s.parent
{% endif %}
where s.ticks >= {{ least_ticks }} and s.count >= {{ least_count }}
