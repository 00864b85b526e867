{# The pairs that may be frequent once the ignored baskets are added.   out: parent, grp, head, slot #}
select a.node as parent, a.grp, p.head, p.slot
from {{ pairs }} as p
join {{ level }} as a on a.position = p.head and not a.perfect
join {{ level }} as b on b.position = p.slot and not b.perfect
join {{ cuts }} as x on x.slot = p.head
join {{ cuts }} as y on y.slot = p.slot
where p.count + greatest(x.ignored, y.ignored) >= a.min_count
