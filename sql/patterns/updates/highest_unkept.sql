{# The highest count in a batch of any counted set, or any item, that the state does not keep. #}
with strangers as (
    select distinct {{ key | join(", ") }}, l.item, weight
    from {{ lines }} as l
    anti join {{ dictionary }} as x on x.item = l.item
    where l.item is not null
),
unkept as (
    select sum(weight) as count from strangers group by item
    union all
    select b.count from {{ batch }} as b anti join {{ sets }} as s on s.items = b.items
)
select cast(coalesce(max(count), 0) as bigint) as count from unkept
