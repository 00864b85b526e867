{# in:  paths (see forks.sql), ranks, dictionary(code, item), sizes(grp, baskets)
   out: the result of `fp_tree` #}
{% import "patterns/decode.sql" as decode %}
with steps as (
    select *, {{ d.unnest(d.series(1, d.size("path"))) }} as depth from {{ paths }}
),
{# A step in a shared prefix passes through the latest node made at its depth. #}
visits as (
    select grp, turn, depth, weight, {{ d.at("path", "depth") }} as place,
        max(case when depth > shared then nodes_before + depth - shared end) over (
            partition by grp, depth order by turn rows between unbounded preceding and current row
        ) as node
    from steps
),
linked as (
    select *, lag(node) over (partition by grp, turn order by depth) as parent from visits
),
nodes as (
    select grp, node, parent, place, depth, cast(sum(weight) as bigint) as count
    from linked
    group by grp, node, parent, place, depth
)
select {{ decode.group_columns(by) }} r.node, r.parent, x.item, r.count, r.depth
    {{ ", s.baskets" if by else "" }}
    {{ ", x.label" if labelled else "" }}
from nodes as r
join {{ ranks }} as i on i.grp = r.grp and i.place = r.place
join {{ dictionary }} as x on x.code = i.code
join {{ sizes }} as s on s.grp = r.grp
{{ decode.joins(by, groups, lookup=false) }}
