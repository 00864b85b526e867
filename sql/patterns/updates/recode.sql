{# Sets in the codes of another dictionary. One with an item that it lacks is left out.
   in: sets(grp, items, count); old and new (code, item)    out: grp, items, count #}
with members as (
    select grp, items as old_items, count, {{ d.unnest("items") }} as code from {{ sets }}
),
codes as (
    select o.code, n.code as new_code from {{ old }} as o join {{ new }} as n on n.item = o.item
)
select m.grp, {{ d.sort(d.collect("c.new_code")) }} as items, m.count
from members as m
join codes as c on c.code = m.code
group by m.grp, m.old_items, m.count
having count(*) = {{ d.size("m.old_items") }}
