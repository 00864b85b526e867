{# The data with each row's number, from 1, under `name`. #}
select {{ columns | join(", ") }}, cast(row_number() over (order by {{ position }}) as bigint) as {{ name }}
from (select *, {{ d.row_id() }} as {{ position }} from {{ source }})
