{# One row for each basket, with the value of each attribute that its rows give.
   out: the keys, the columns and the weight under their own names; `mixed`, the position of a column
        in which the rows differ #}
{% from "core/values.sql" import present %}
select
    {% for key in keys %}
    {{ present(key, key.kind) }} as {{ key }},
    {% endfor %}
    {% for column in columns %}
    max({{ present(column, column.kind) }}) as {{ column }},
    {% endfor %}
    {% for column in columns %}
    {% set value = present("s." ~ column, column.kind) %}
    {{ "case" if loop.first else "" }} when min({{ value }}) <> max({{ value }}) then {{ loop.index0 }} {{ "end" if loop.last else "" }}
    {% else %}
    cast(null as int)
    {% endfor %}
    as {{ mixed }}
from {{ source }} as s
where {% for key in basket %}{{ present(key, key.kind) }} is not null{{ "" if loop.last else " and " }}{% endfor %}

group by {{ range(1, keys | length + 1) | join(", ") }}
