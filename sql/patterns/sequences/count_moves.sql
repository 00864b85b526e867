{# out: parent, step, count #}
select parent, step, count(distinct seq) as count
from {{ moves }}
group by parent, step
having count(distinct seq) >= {{ least }}
