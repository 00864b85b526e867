{# Positions may have gaps, and the row numbers that users see may not.
   in:  numbered (see core/numbered.sql)    out: the columns, and under `name` the row's number from 1 #}
select {{ columns | join(", ") }}, cast(row_number() over (order by {{ position }}) as bigint) as {{ name }}
from {{ numbered }}
