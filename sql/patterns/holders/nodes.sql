{# The prefix tree of some sets.
   in:  sets(grp, items)    out: node, grp, items, given (false if it only leads to longer sets) #}
with prefixes as (
    select grp, {{ d.slice("items", 1, "length") }} as items, length = {{ d.size("items") }} as given
    from (select grp, items, {{ d.unnest(d.series(1, d.size("items"))) }} as length from {{ sets }})
)
select cast(row_number() over (order by grp, items) as bigint) as node, grp, items, given
from (select grp, items, bool_or(given) as given from prefixes group by grp, items)
