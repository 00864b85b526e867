{# out: grp, line_count, and the count of the item at `place` (0 if there are fewer items) #}
select grp, cast(sum(line_count) as bigint) as line_count,
    {{ "coalesce(max(case when place = " ~ place ~ " and item is not null then count end), 0)" if place else 0 }} as count_at_place
from (
    select *{{ ", row_number() over (partition by grp order by item is null, count desc) as place" if place else "" }}
    from {{ counts }}
)
group by grp
