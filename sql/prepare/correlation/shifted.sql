{# Numbers less their centres.   in: relation, columns, centres, gaps (a flag for each column)
   out: v0, v1, ..., then a 0 or 1 for presence of each column with gaps, whose missing values are 0.
   A gap in any other column becomes NaN, which shows in its sums. #}
{% from "core/values.sql" import finite, number %}
select
    {% for column in columns %}
    {% set i = loop.index0 %}
    {% if gaps[i] %}
    coalesce({{ finite(column, column.kind) }} - {{ centres[i] }}, 0) as v{{ i }},
    cast({{ finite(column, column.kind) }} is not null as double) as v{{ loop.length + i }}
    {%- else %}
    coalesce({{ number(column, column.kind) }}, cast('NaN' as double)) - {{ centres[i] }} as v{{ i }}
    {%- endif %}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ relation }}
