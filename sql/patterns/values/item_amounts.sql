{# What each item of a set comes to, in the baskets that hold the whole set.
   in:  a level's nodes and holders    out: grp, items, code, amount #}
with summed as (
    select node, {% set sums = [] %}{% for i in range(length) %}{% set _ = sums.append("sum(weight * v" ~ (i + 1) ~ ")") %}{% endfor %}{{ d.list(sums) }} as amounts
    from {{ holders }}
    group by node
),
placed as (
    select n.grp, n.items, s.amounts, {{ d.unnest(d.series(1, length)) }} as place
    from {{ nodes }} as n
    join summed as s on s.node = n.node
)
select grp, items, {{ d.at("items", "place") }} as code, {{ d.at("amounts", "place") }} as amount
from placed
