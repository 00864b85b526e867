{# Each set's step at this depth. Sets that have come the same way share a node.
   out: set_id, parent, node, position, done, m0, ... #}
{% import "patterns/masks.sql" as mask %}
{% set parent = "before.node" if before else "s.start" %}
select s.set_id, {{ parent }} as parent, min(s.set_id) over (partition by {{ parent }}, s.position) as node,
    s.position, s.depth = s.length as done{% for w in range(words) %}, s.m{{ w }}{% endfor %}

from {{ steps }} as s
{% if before %}
join {{ before }} as before on before.set_id = s.set_id
{% endif %}
where s.depth = {{ depth }}
