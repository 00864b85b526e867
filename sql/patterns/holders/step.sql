{# The baskets that hold each node of a level. Parent and code make one join key, or else the
   planner might pair every holder with all the children of its node first.
   in:  extended (see extended.sql), edges(node, parent, code)
   out: node, code (its last), grp, the key, weight, v1, ... #}
select e.node, x.code, x.grp, {% for k in key %}x.{{ k }}, {% endfor %}x.weight
    {% for i in range(values) %}, x.v{{ i + 1 }}{% endfor %}

from {{ extended }} as x
join {{ edges }} as e on e.parent * {{ codes }} + e.code = x.parent * {{ codes }} + x.code
