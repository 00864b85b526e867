{# The occurrences of one-item patterns, whose node and step are the item's code.
   out: seq, parent, node, step, moment #}
select {{ d.broadcast("c") }} l.seq, 0 as parent, c.code as node, c.code as step, l.moment
from {{ lines }} as l
join {{ dictionary }} as c on c.item = l.item
