{# The counted pairs as children of level 1, whose positions are slots.
   out: parent, code, position, count #}
select a.node as parent, b.code, b.position, p.count
from {{ pairs }} as p
join {{ level }} as a on a.position = p.head and not a.perfect
join {{ level }} as b on b.position = p.slot and not b.perfect
