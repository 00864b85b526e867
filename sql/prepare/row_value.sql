{# Binds only if the value is one per row: WHERE takes no aggregate or unnest, even within a macro.
   in: relation, value   out: nothing of use, as it is never run #}
select 1 as bound
from {{ relation }}
where {{ value }} is null
