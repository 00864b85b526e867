{# out: count, the most sequences that hold one item, or NULL #}
select max(count) as count
from (select count(distinct seq) as count from {{ lines }} where item is not null group by item) as counts
