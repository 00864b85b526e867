{# All pairs of concepts from different levels. It stays lazy, so that only the pairs of frequent
   ones are made.   out: item, other #}
select a.item, b.item as other
from {{ concepts }} as a
join {{ concepts }} as b on b.level > a.level
