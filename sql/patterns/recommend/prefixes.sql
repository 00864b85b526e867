{# Every start of an antecedent's path.   out: node, scope, path, depth, goes_on #}
with steps as (
    select scope, path as whole, {{ d.unnest(d.series(1, d.size("path"))) }} as depth
    from {{ offers }}
    where place = 1
),
cut as (
    select scope, {{ d.slice("whole", 1, "depth") }} as path, depth, depth < {{ d.size("whole") }} as goes_on
    from steps
)
select {{ d.row_id() }} as node, *
from (select scope, path, depth, bool_or(goes_on) as goes_on from cut group by scope, path, depth)
