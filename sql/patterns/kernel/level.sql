{# The next level of the search: the counted children that are frequent.
   A node stands for a family of sets with one count: its prefix with any subset of its extras.
   A perfect child is as frequent as its parent. It is not searched, but becomes an extra of its
   siblings; of the perfect ones only of the later, so that families do not overlap.
   in:  counted(parent, code, position, count), parents (the level before), limits(grp, min_count)
   out: node (unique within the level), depth, parent, grp, code, position, count, perfect, prefix, extras #}
with frequent as (
    select {{ d.broadcast("l") }} c.parent, p.grp, c.code, c.position, cast(c.count as bigint) as count,
        c.count = p.count as perfect, p.prefix, p.extras
    from {{ counted }} as c
    join {{ parents }} as p on p.node = c.parent
    join {{ limits }} as l on l.grp = p.grp
    where c.count >= l.min_count
),
with_siblings as (
    select *, {{ d.collect("code") }} filter (where perfect) over (partition by parent) as perfects
    from frequent
)
select {{ d.row_id() }} as node, {{ length }} as depth, parent, grp, code, position, count, perfect,
    {{ d.concat("prefix", d.list(["code"])) }} as prefix,
    {{ d.concat("extras", d.filter("perfects", "x", "not perfect or x < code")) }} as extras
from with_siblings
