{# out: node, place, slot, offer #}
select p.node, o.place, o.slot, o.offer
from {{ offers }} as o
join {{ prefixes }} as p on p.scope = o.scope and p.path = o.path
