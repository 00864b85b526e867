{# out: col, first and last (located buckets), crowded (the rows in the fullest one) #}
select col, min(bucket) as first, max(bucket) as last, max(count) as crowded
from {{ located }}
where holds_rank
group by col
