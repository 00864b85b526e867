{# How many baskets a batch has, and how many of them are held already.   in: both (block, bits) #}
select cast(coalesce(sum(bit_count(b.bits)), 0) as bigint) as baskets,
    cast(coalesce(sum(bit_count(b.bits & h.bits)), 0) as bigint) as held
from {{ batch }} as b
left join {{ held }} as h on h.block = b.block
