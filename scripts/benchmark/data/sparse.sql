-- Shop-like baskets: a few popular items, a long tail, and bundles that are bought in part.
-- in: $baskets, $seed    out: basket, item (about 11 rows a basket)
with baskets as (
    select
        i as basket,
        1 + floor(12 * (hash(concat_ws(':', $seed, 'size', i)) / 2 ** 64)) as singles,
        floor(400 * (hash(concat_ws(':', $seed, 'bundle', i)) / 2 ** 64) ** 2)::int as bundle
    from range($baskets) as t(i)
),

slots as (
    select *, hash(concat_ws(':', $seed, basket, slot)) / 2 ** 64 as draw
    from baskets cross join range(18) as t(slot)
)

select basket, floor(10000 ** draw)::int as item
from slots
where slot < singles
union
select basket, (hash(concat_ws(':', $seed, 'member', bundle, slot)) % 2000)::int
from slots
where slot >= 12 and draw < 0.75
order by basket, item
