{# Each row with its concepts.   in: relation; carried, pairs of a value and its name, or else all
   columns stay; levels; label, the class column if any, and label_key #}
{% from "core/values.sql" import present %}
select
    {% for value, name in carried %}{{ value }} as {{ name }}, {% else %}*, {% endfor %}

    {% for level in levels %}
    {{ level.value }} as {{ level.key }},
    {% endfor %}
    {{ present(label, label.kind) if label else 0 }} as {{ label_key }}
from {{ relation }}
