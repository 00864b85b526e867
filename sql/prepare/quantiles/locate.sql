{# The buckets that hold a wanted rank, and their neighbours, which hold its nearest other values.
   in: histogram(col, bucket, count), ranks(col, rank)    out: col, bucket, count, before, holds_rank #}
with running as (
    select col, bucket, count, cast((sum(count) over rising) - count as bigint) as before,
        coalesce(lag(count) over rising, 0) as count_before, coalesce(lead(count) over rising, 0) as count_after
    from {{ histogram }}
    window rising as (partition by col order by bucket)
)
select b.col, b.bucket, b.count, b.before, bool_or(r.rank > b.before and r.rank <= b.before + b.count) as holds_rank
from running as b
join {{ ranks }} as r
    on r.col = b.col and r.rank > b.before - b.count_before and r.rank <= b.before + b.count + b.count_after
group by b.col, b.bucket, b.count, b.before
