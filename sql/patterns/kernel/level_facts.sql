{# A level in brief. `open` counts the nodes to search from, and `pairings` the candidates that
   siblings make.   out: grp, count (0 unless by_count), extras, nodes, pairings, most_siblings #}
select grp, {{ "count" if by_count else "0 as count" }}, extras, count(*) as nodes,
    cast(sum(siblings) as double) / 2 as pairings, max(siblings) as most_siblings
from (
    select grp, count, {{ d.size("extras") }} as extras,
        case when perfect then 0 else count(*) filter (where not perfect) over (partition by parent) - 1 end as siblings
    from {{ level }}
)
group by grp, {{ "count, " if by_count else "" }}extras
