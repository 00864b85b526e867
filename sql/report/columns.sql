{# How full and how varied each column is.
   in:  relation, columns
   out: one row: row_count, and for column i present_i, distinct_i and, if whole numbers, span_i #}
{% from "core/values.sql" import present %}
with renamed as (
    select
    {% for column in columns %}
        {{ present(column, column.kind) }} as v{{ loop.index0 }}{{ "," if not loop.last }}
    {% endfor %}
    from {{ relation }}
)
select
{% for column in columns %}
    count(v{{ loop.index0 }}) as present_{{ loop.index0 }},
    count(distinct v{{ loop.index0 }}) as distinct_{{ loop.index0 }},
    {% if column.kind == "integer" %}
    cast(max(v{{ loop.index0 }}) as double) - cast(min(v{{ loop.index0 }}) as double) as span_{{ loop.index0 }},
    {% endif %}
{% endfor %}
    count(*) as row_count
from renamed
