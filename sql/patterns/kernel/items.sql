{# Numbers the items that may be frequent.
   out: grp, item, count,
        code      from 1 in value order, the same in every group
        slot      from 0 over all groups, most frequent first within each
        position  the same within the group
        fixed     whether it is required, and so is in every set instead of being searched #}
with kept as (
    select c.grp, c.item, c.count,
        {{ "c.item in (select item from " ~ required ~ ")" if required else "false" }} as fixed,
        f.min_count
    from {{ counts }} as c
    join {{ floors }} as f on f.grp = c.grp
    where c.item is not null
)
select grp, item, count, fixed,
    cast(dense_rank() over (order by item) as int) as code,
    cast(row_number() over (order by fixed, grp, count desc, item) - 1 as int) as slot,
    cast(row_number() over (partition by fixed, grp order by count desc, item) - 1 as int) as position
from kept
where count >= min_count or fixed
