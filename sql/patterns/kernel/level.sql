{# The next level of the search: the counted children that are frequent.
   A node stands for a family of sets with one count: its prefix with any subset of its extras.
   A perfect child is as frequent as its parent. It is not searched, but becomes an extra of its
   siblings; of the perfect ones only of the later, so that families do not overlap.
   in:  counted(parent, code, position, count), parents (the level before)
   out: node (unique within the level), depth, parent, grp, min_count, code, position, count,
        perfect, prefix, extras, siblings (how many others it can be joined with) #}
with frequent as (
    select c.parent, p.grp, p.min_count, c.code, c.position, cast(c.count as bigint) as count,
        c.count = p.count as perfect, p.prefix, p.extras
    from {{ counted }} as c
    join {{ parents }} as p on p.node = c.parent
    where c.count >= p.min_count
),
broods as (
    select *, {{ d.collect("code") }} filter (where perfect) over (partition by parent) as perfects,
        count(*) filter (where not perfect) over (partition by parent) as open_children
    from frequent
)
select {{ d.row_id() }} as node, {{ length }} as depth, parent, grp, min_count, code, position, count, perfect,
    {{ d.concat("prefix", d.list(["code"])) }} as prefix,
    {{ d.concat("extras", d.filter("perfects", "x", "not perfect or x < code")) }} as extras,
    case when perfect then 0 else open_children - 1 end as siblings
from broods
