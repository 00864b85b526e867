{# Unless `sieve` is set, a number's NaN and infinity count too. They then show in the bounds, and
   in return an engine can answer from a file's statistics.   out: count0, low0, high0, count1, ... #}
{% from "core/values.sql" import finite %}
select
    {% for column in columns %}
    {% set i = loop.index0 %}
    count(x{{ i }}) as count{{ i }}, cast(min(x{{ i }}) as double) as low{{ i }}, cast(max(x{{ i }}) as double) as high{{ i }}{{ "" if loop.last else "," }}
    {% endfor %}
from (
    select
        {% for column in columns %}
        {{ finite(column, column.kind) if sieve or column.kind in ("date", "timestamp") else column }} as x{{ loop.index0 }}{{ "" if loop.last else "," }}
        {% endfor %}
    from {{ relation }}
)
