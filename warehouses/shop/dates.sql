-- The calendar of 2025 and 2026.
-- out: day, month, quarter, year, month_name, month_of_year, weekday, is_weekend
with days as (
    select date '2025-01-01' + i::integer as day from range(730) as t(i)
)

select
    day,
    strftime(day, '%Y-%m') as month,
    concat(year(day), '-Q', quarter(day)) as quarter,
    year(day)::integer as year,
    monthname(day) as month_name,
    month(day)::integer as month_of_year,
    dayname(day) as weekday,
    isodow(day) >= 6 as is_weekend
from days
order by day
