{# out: at most one value of the column, one that does not even look like a number if there is any #}
select value
from (select {{ d.text(column) }} as value from {{ relation }} where {{ column }} is not null)
order by try_cast(value as double) is not null, value
limit 1
