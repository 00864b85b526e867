{# in: cells; id   out: each cuboid's number, and how many cells it has #}
select {{ id }} as number, count(*) as cells
from {{ cells }}
group by 1
