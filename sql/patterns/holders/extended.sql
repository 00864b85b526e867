{# Each holder of a set with each later item of its basket. With no holders yet, each held item.
   in:  holders (see step.sql), held(grp, the key, weight, code, value),
        items(code): the only items worth adding, and edges(parent), if given: the only nodes worth extending
   out: parent, code, grp, the key, weight, v1, ... #}
select l.code, l.grp, {% for k in key %}l.{{ k }}, {% endfor %}l.weight,
{% if not holders %}
    cast(l.grp as bigint) as parent, l.value as v1
from {{ held }} as l
{% else %}
    h.node as parent,
    {% if each %}
    {% for i in range(1, length) %}h.v{{ i }}, {% endfor %}l.value as v{{ length }}
    {% else %}
    least(h.v1, l.value) as v1
    {% endif %}
from (select * from {{ holders }}{% if edges %} where node in (select parent from {{ edges }}){% endif %}) as h
join (select * from {{ held }} where code in (select code from {{ items }})) as l
    on l.grp = h.grp {% for k in key %}and l.{{ k }} = h.{{ k }} {% endfor %}and l.code > h.code
{% endif %}
