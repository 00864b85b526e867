{# Counts all pairs of short baskets by joining each to the pairs of places that its length has.
   That makes half the rows of a double unnest, and needs no arithmetic for a key.
   in: baskets(slots, weight)    out: head (the rarer item), slot, count #}
with places as (
    select length, first, {{ d.unnest(d.series(1, "first - 1")) }} as second
    from (
        select length, {{ d.unnest(d.series(2, "length")) }} as first
        from (select {{ d.unnest(d.series(2, longest)) }} as length)
    )
),
counted as (
    select {{ d.broadcast("p") }} {{ d.at("b.slots", "p.first") }} as one, {{ d.at("b.slots", "p.second") }} as other,
        {{ "sum(b.weight)" if weighted else "count(*)" }} as count
    from {{ baskets }} as b
    join places as p on p.length = {{ d.size("b.slots") }}
    group by 1, 2
)
select cast(greatest(one, other) as int) as head, cast(least(one, other) as int) as slot, cast(sum(count) as bigint) as count
from counted
group by 1, 2
having sum(count) >= {{ least }}
