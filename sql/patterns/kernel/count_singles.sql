{# Counts the sets of one item, where baskets are lists.   out: set_id, count #}
select s.set_id, cast(c.count as bigint) as count
from {{ steps }} as s
join {{ counted }} as c on c.position = s.slot
where s.length = 1
