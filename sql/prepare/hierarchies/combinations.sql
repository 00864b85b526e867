{# Each combination of values that occurs.   in: relation, levels   out: c0, c1, ... #}
select distinct
    {% for level in levels %}
    {{ level }} as c{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ relation }}
