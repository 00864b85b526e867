{# in:  targets    out: missing and mixed (numbers of baskets), largest #}
select cast(coalesce(sum(case when v1 is null then weight end), 0) as bigint) as missing,
    count(case when v1 <> highest then 1 end) as mixed,
    coalesce(max(abs(v1)), 0) as largest
from {{ targets }}
