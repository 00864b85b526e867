{# in: cells(slot, low, ...), slots
   out: the cells of those columns, in order #}
select *
from {{ cells }}
where slot in ({{ slots | join(", ") }})
order by slot, low
