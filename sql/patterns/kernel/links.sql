{# The frequent pairs that have a sibling to join with.   out: parent, grp, head, slot #}
select n.parent, n.grp, p.position as head, n.position as slot
from {{ level }} as n
join {{ parents }} as p on p.node = n.parent
where n.siblings > 0
