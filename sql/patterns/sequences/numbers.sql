{# out: seq, k0, k1, ...: a number for each sequence #}
select {{ d.row_id() }} as seq, {{ key | join(", ") }}
from (select distinct {{ key | join(", ") }} from {{ lines }}) as keys
