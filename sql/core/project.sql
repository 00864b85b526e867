{# A row-wise result.   in: relation; outputs, pairs of an expression and its name #}
select
    {% for value, name in outputs %}
    {{ value }}{{ "" if value == name else " as " ~ name }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ relation }}
