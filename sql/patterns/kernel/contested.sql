{# The nodes of a level that conflict with a rarer sibling. The others are free of conflicts
   among themselves.   in: level, conflicts(code, other)    out: parent, node #}
select distinct a.parent, a.node
from {{ level }} as a
join {{ level }} as b on b.parent = a.parent and b.position > a.position
semi join {{ conflicts }} as x on x.code = a.code and x.other = b.code
where a.siblings > 0 and b.siblings > 0
