{# A basket holds at most `spare` of a node's items, so that node's first per_basket + spare
   offers fill it, and no worse offer from any node can win.
   out: basket, node, worst (the last offer that may win) #}
with bounds as (
    select r.basket, min(o.offer) as worst
    from {{ reached }} as r
    join {{ offers }} as o on o.node = r.node and o.place = r.spare + cast({{ per_basket }} as bigint)
    group by r.basket
)
select r.basket, r.node, coalesce(b.worst, {{ offers.rows }}) as worst
from {{ reached }} as r
left join bounds as b on b.basket = r.basket
