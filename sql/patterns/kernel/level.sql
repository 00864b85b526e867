{# The next level of the search: the counted children that are frequent.
   A node stands for a family of sets with one count: its prefix with any subset of its extras.
   A perfect child is as frequent as its parent. It is not searched, but becomes an extra of its
   siblings; of the perfect ones only of the later, so that families do not overlap.
   With conflicts(code, other), a child that conflicts with its parent is dropped, and one that
   conflicts with a sibling is never perfect, so no family holds a conflict.
   in:  counted(parent, code, position, count), parents (the level before)
   out: node (unique within the level), depth, parent, grp, min_count, code, position, count,
        perfect, prefix, extras, siblings (how many others it can be joined with) #}
with {{ "allowed" if conflicts else "frequent" }} as (
    select c.parent, p.grp, p.min_count, c.code, c.position, cast(c.count as bigint) as count,
        c.count = p.count as perfect, p.prefix, p.extras
    from {{ counted }} as c
    join {{ parents }} as p on p.node = c.parent
    {% if conflicts %}
    anti join {{ conflicts }} as x on x.code = p.code and x.other = c.code
    {% endif %}
    where c.count >= p.min_count
),
{% if conflicts %}
contested as (
    select distinct a.parent, a.code
    from allowed as a
    join allowed as b on b.parent = a.parent
    semi join {{ conflicts }} as x on x.code = a.code and x.other = b.code
    where a.perfect
),
frequent as (
    select a.parent, a.grp, a.min_count, a.code, a.position, a.count,
        a.perfect and c.code is null as perfect, a.prefix, a.extras
    from allowed as a
    left join contested as c on c.parent = a.parent and c.code = a.code
),
{% endif %}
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
