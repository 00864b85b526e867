{# The nodes to search from, each with the mask of its more frequent siblings.
   out: parent, node, position, m0, m1, ... #}
{% import "patterns/masks.sql" as mask %}
select n.parent, n.node, n.position
    {% for w in range(words) %}
    , brood.m{{ w }} & {{ mask.below("n.position", w, words) }} as m{{ w }}
    {% endfor %}
from {{ level }} as n
join (select parent, {{ mask.gather("position", words) }} from {{ level }} where siblings > 0 group by parent) as brood
    on brood.parent = n.parent
where n.siblings > 0
