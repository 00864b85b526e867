{# Where given pairs occur. Short baskets are unnested twice; long ones, which that would square,
   are joined to the pairs.
   in:  baskets(slots, weight, basket_id), pairs(head, slot, ...)    out: basket_id, weight, pairs.* #}
{% if long %}
with held as (
    select basket_id, weight, {{ d.unnest("slots") }} as slot from {{ baskets }}
),
started as (
    select h.basket_id, h.weight, p.* from held as h join {{ pairs }} as p on p.head = h.slot
)
select s.* from started as s semi join held as h on h.basket_id = s.basket_id and h.slot = s.slot
{% else %}
with heads as (
    select basket_id, weight, {{ d.unnest("slots") }} as head, slots from {{ baskets }}
),
occurrences as (
    select basket_id, weight, head, {{ d.unnest("slots") }} as slot
    from heads
    where head in (select head from {{ pairs }})
)
select {{ d.broadcast("p") }} o.basket_id, o.weight, p.*
from occurrences as o
join {{ pairs }} as p on cast(p.head as bigint) * {{ slots }} + p.slot = cast(o.head as bigint) * {{ slots }} + o.slot
where o.slot < o.head
{% endif %}
