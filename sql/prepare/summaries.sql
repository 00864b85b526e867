{# out: count0, low0, high0, count1, ... over each column's finite values #}
{% from "core/values.sql" import finite %}
select
    {% for column in columns %}
    count(x{{ loop.index0 }}) as count{{ loop.index0 }}, min(x{{ loop.index0 }}) as low{{ loop.index0 }}, max(x{{ loop.index0 }}) as high{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from (
    select {% for column in columns %}{{ finite(column, column.kind) }} as x{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

    from {{ relation }}
)
