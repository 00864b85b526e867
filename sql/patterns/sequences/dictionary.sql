{# The items with enough rows that they may be frequent.
   out: code (from 1, in the items' order), item #}
select cast(row_number() over (order by item) as int) as code, item
from {{ lines }}
where item is not null
group by item
having count(*) >= {{ least }}
