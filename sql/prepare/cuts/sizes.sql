{# in: counts(slot, ...)
   out: slot, size (its number of rows there) #}
select slot, count(*) as size
from {{ counts }}
group by slot
