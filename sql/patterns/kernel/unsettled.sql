{# A level without the children that a look-ahead set stands in for: all its parent's children if
   maximal, and if closed those that are in just the same baskets. #}
select n.*
from {{ level }} as n
anti join {{ settled }} as s on s.parent = n.parent {{ "" if maximal else "and s.count = n.count" }}
