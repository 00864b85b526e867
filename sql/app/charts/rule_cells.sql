{# in: rules
   out: one row for each occupied cell of a grid over log support and confidence #}
select avg(support) as support, avg(confidence) as confidence, max(lift) as lift, count(*) as rules
from (select support as s, confidence as c, support, confidence, lift from {{ relation }}) as measured
group by floor(ln(s) * 12), floor(c * 40)
order by 3 desc, 1, 2
