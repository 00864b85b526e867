{# in: running(slot, next_low, k0, ...)
   out: each column's last row, which counts all its rows #}
select *
from {{ running }}
where next_low is null
