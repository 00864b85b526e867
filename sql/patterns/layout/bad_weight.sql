{# out: at most one weight that is not a whole number from 0 up #}
select {{ weight }} as weight
from {{ source }}
where not coalesce({{ weight }} between 0 and 1e15 and {{ weight }} = round({{ weight }}), false)
limit 1
