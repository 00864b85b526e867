{# The largest set of each family, unless a child or a later sibling shows that it can grow.
   `pivot_item` is an item that few other sets hold, and `signature` a quick test for subsets.
   out: set_id, grp, count, items, pivot_item, signature #}
{% import "patterns/masks.sql" as mask %}
with grown as (
    select depth, parent, max(case when perfect then code end) as last_perfect, bool_and(perfect) as only_perfect
    from {{ nodes }}
    group by depth, parent
),
largest as (
    select n.grp, n.count, {{ d.concat("n.prefix", "n.extras") }} as items
    from {{ nodes }} as n
    join grown as family on family.depth = n.depth and family.parent = n.parent
    left join grown as own on own.depth = n.depth + 1 and own.parent = n.node
    {% if settled and maximal %}
    anti join {{ settled }} as s on s.depth = n.depth + 1 and s.parent = n.node
    {% endif %}
    where {{ "own.parent" if maximal else "own.last_perfect" }} is null
        and (not n.perfect or n.code = family.last_perfect {{ "and family.only_perfect" if maximal else "" }})
    {% if settled %}
    union all select grp, count, items from {{ settled }}
    {% endif %}
)
select {{ d.row_id() }} as set_id, grp, count, items,
    {{ d.at("items", "least(" ~ (required + 1) ~ ", " ~ d.size("items") ~ ")") }} as pivot_item,
    {{ d.bit_or_each("items", "x", mask.bit("x")) }} as signature
from largest
