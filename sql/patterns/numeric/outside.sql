{# The baskets that do not hold each of a few sets.   out: node, weight, v1 #}
select n.node, t.weight, t.v1
from {{ nodes }} as n
join {{ known }} as t on t.grp = n.grp
anti join {{ holders }} as h on h.node = n.node {% for k in key %}and h.{{ k }} = t.{{ k }} {% endfor %}
