{# in: categories   out: label, levels (its distinct values), n (its rows) #}
select label, count(*) as levels, cast(sum(weight) as bigint) as n
from {{ categories }}
group by label
