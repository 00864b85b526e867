{# The sets that reach the support of at least one of their items' levels.
   in:  sets(grp, items, count), concepts(item, level), sizes(grp, baskets), supports (by level)
   out: grp, items, count #}
with lookup as (
    select {{ d.collect_by(d.at(d.list(supports), "c.level + 1"), "x.code") }} as support_of
    from {{ dictionary }} as x
    join {{ concepts }} as c on c.item = x.item
)
select {{ d.broadcast("lookup", "s") }} r.grp, r.items, r.count
from {{ sets }} as r
join {{ sizes }} as s on s.grp = r.grp
cross join lookup
where {{ d.size(d.filter("r.items", "x", "cast(r.count as double) / s.baskets >= " ~ d.at("support_of", "x"))) }} > 0
