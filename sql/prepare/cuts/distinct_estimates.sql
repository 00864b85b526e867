{# in: labelled(x0, x1, ...), slots
   out: estimate0, ...: roughly how many distinct values each of those columns has #}
select
    {% for slot in slots %}
    approx_count_distinct(x{{ slot }}) as estimate{{ slot }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ labelled }}
