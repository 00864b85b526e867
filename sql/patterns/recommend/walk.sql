{# One level down the tree: the nodes at this depth whose whole path a basket holds.
   out: basket, node, slot, goes_on, spare (how many other items the basket holds) #}
with tries as (
    {% if before %}
    select b.basket, r.node as parent, {{ d.size("b.slots") }} as held,
        {{ d.unnest(d.filter("b.slots", "x", "x > r.slot")) }} as next_slot
    from {{ before }} as r
    join {{ baskets }} as b on b.basket = r.basket
    where r.goes_on
    {% else %}
    select basket, scope as parent, {{ d.size("slots") }} as held, {{ d.unnest("slots") }} as next_slot
    from {{ baskets }}
    {% endif %}
)
select t.basket, n.node, n.slot, n.goes_on, cast(t.held - {{ depth }} as int) as spare
from tries as t
join {{ tree }} as n on n.parent = t.parent and n.slot = t.next_slot
where n.depth = {{ depth }}
