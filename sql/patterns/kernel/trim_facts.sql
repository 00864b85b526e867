{# What trimming would leave, going by the mean basket of each length.   out: pairs, longest #}
with kept as (
    select h.length, cast(sum(h.occurrences) as double) / h.length as baskets,
        sum(case when h.length <= c.longest then h.occurrences else 0 end) as occurrences
    from {{ item_lengths }} as h
    join {{ cuts }} as c on c.slot = h.slot
    group by h.length
)
select sum(occurrences / baskets * occurrences / 2) as pairs, max(occurrences / baskets) as longest
from kept
