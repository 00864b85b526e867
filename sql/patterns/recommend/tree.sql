{# The prefixes as a tree. At depth 1, the parent is the scope.   out: node, parent, slot, depth, goes_on #}
select n.node, coalesce(p.node, n.scope) as parent, {{ d.at("n.path", "n.depth") }} as slot, n.depth, n.goes_on
from {{ prefixes }} as n
left join {{ prefixes }} as p on p.scope = n.scope and p.path = {{ d.slice("n.path", 1, "n.depth - 1") }}
