{# The nodes that reach new, higher thresholds.   in: nodes, limits(grp, min_count) #}
select {{ d.broadcast("l") }} n.node, n.depth, n.parent, n.grp, l.min_count, n.code, n.position, n.count,
    n.perfect, n.prefix, n.extras,
    case when n.perfect then 0
         else count(*) filter (where not n.perfect) over (partition by n.depth, n.parent) - 1 end as siblings
from {{ relation }} as n
join {{ limits }} as l on l.grp = n.grp
where n.count >= l.min_count
