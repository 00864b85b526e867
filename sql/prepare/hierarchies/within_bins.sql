{# A column for each bin, which holds only the values in that bin.
   in: relation; target, or none; columns, pairs of a column and its bin's number as an expression;
   parts, triples of a place in columns, a bin's number and the name to give   out: those names #}
with placed as (
    select
        {% if target %}{{ target }} as class,{% endif %}
        {% for column, bin in columns %}
        {{ column }} as value{{ loop.index0 }}, {{ bin }} as bin{{ loop.index0 }}{{ "" if loop.last else "," }}
        {% endfor %}
    from {{ relation }}
)
select
    {% if target %}class as {{ target }},{% endif %}
    {% for place, bin, name in parts %}
    case when bin{{ place }} = {{ bin }} then value{{ place }} end as {{ name }}{{ "" if loop.last else "," }}
    {% endfor %}
from placed
