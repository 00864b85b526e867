{# Each basket's best offers of items that it lacks.   out: basket, offer #}
with best_of_item as (
    select r.basket, o.slot, min(o.offer) as offer
    from {{ reached }} as r
    join {{ offers }} as o on o.node = r.node and o.offer <= r.worst
    group by r.basket, o.slot
)
select i.basket, i.offer
from best_of_item as i
join {{ baskets }} as b on b.basket = i.basket
where not {{ d.contains("b.slots", "i.slot") }}
qualify row_number() over (partition by i.basket order by i.offer) <= {{ per_basket }}
