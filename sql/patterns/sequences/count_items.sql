{# out: parent, step, count #}
select 0 as parent, step, count(*) as count
from {{ extents }}
group by step
having count(*) >= {{ least }}
