{# A level in brief. `pairings` are the candidates that its siblings make.
   out: grp, count (0 unless by_count), extras, nodes, pairings, most_siblings #}
select grp, {{ "count" if by_count else "0 as count" }}, {{ d.size("extras") }} as extras, count(*) as nodes,
    cast(sum(siblings) as double) / 2 as pairings, max(siblings) as most_siblings
from {{ level }}
group by grp, {{ "count, " if by_count else "" }}{{ d.size("extras") }}
