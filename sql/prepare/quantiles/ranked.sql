{# The value at each rank.
   in:  candidates(col, bucket, before, x), ranks(col, rank)
   out: col, rank, value, below, through, previous, following #}
with counted as (
    select col, bucket, before, x + 0 as value, count(*) as ties
    from {{ candidates }}
    group by col, bucket, before, x + 0
),
placed as (
    select col, value, ties,
        before + sum(ties) over (partition by col, bucket order by value) as through,
        lag(value) over rising as previous, lead(value) over rising as following
    from counted
    window rising as (partition by col order by value)
)
select r.col, r.rank, p.value, cast(p.through - p.ties as bigint) as below, cast(p.through as bigint) as through,
    p.previous, p.following
from placed as p
join {{ ranks }} as r on r.col = p.col and r.rank > p.through - p.ties and r.rank <= p.through
