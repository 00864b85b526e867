{# in: the result of `correlate`
   out: x, y, value, method, among the `most` columns that have the strongest partners #}
with ends as (
    select x as name, abs(value) as strength from {{ relation }}
    union all
    select y as name, abs(value) as strength from {{ relation }}
),
strongest as (
    select name from ends group by name order by max(strength) desc nulls last, name limit {{ most }}
)
select x, y, value, method
from {{ relation }}
where x in (select name from strongest) and y in (select name from strongest)
order by x, y
