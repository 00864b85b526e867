{# Unless `sieve` is set, NaN and infinity count too. They then show in the bounds, and in return an
   engine can answer from a file's statistics.   out: count0, low0, high0, count1, ... #}
{% from "core/values.sql" import finite, number %}
select
    {% for column in columns %}
    {% set x = "x" ~ loop.index0 %}
    count({{ x }}) as count{{ loop.index0 }}, {{ number("min(" ~ x ~ ")", column.kind) }} as low{{ loop.index0 }},
    {{ number("max(" ~ x ~ ")", column.kind) }} as high{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from (
    select {% for column in columns %}{{ finite(column, column.kind) if sieve else column }} as x{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

    from {{ relation }}
)
