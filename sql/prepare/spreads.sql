{# Sums of each column's distances from an origin, in a unit.   out: count0, sum0, squares0, ... #}
{% from "core/values.sql" import finite %}
select
    {% for _ in frames %}
    {% set x = "x" ~ loop.index0 %}
    count({{ x }}) as count{{ loop.index0 }}, sum({{ x }}) as sum{{ loop.index0 }}, sum({{ x }} * {{ x }}) as squares{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from (
    select
        {% for column, origin, unit in frames %}
        {% set value = finite(column, column.kind) %}
        {{ value if origin == 0 and unit == 1 else value ~ " / " ~ unit ~ " - " ~ origin / unit }} as x{{ loop.index0 }}{{ "" if loop.last else "," }}
        {% endfor %}
    from {{ relation }}
)
