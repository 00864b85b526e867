{# Each line of a taxonomy once.   in: source; item; levels, each (name, value, type)
   out: item (in its own type), a1, a2, ... (its ancestors as text, lowest first) #}
{% from "core/values.sql" import present %}
select distinct {{ present(item, item.kind) }} as item
    {% for name, value, type in levels %}
    {% set kind = type.kind if type else none %}
    , {{ d.text(present(value, kind), kind) }} as a{{ loop.index }}
    {% endfor %}
from {{ source }}
