{# Level 2 with bits for positions, in place of slots. Nodes with no sibling to join are left out. #}
select n.node, n.depth, n.parent, n.grp, n.min_count, n.code, k.position, n.count, n.perfect,
    n.prefix, n.extras, n.siblings
from {{ level }} as n
join {{ numbering }} as k on k.parent = n.parent and k.slot = n.position
