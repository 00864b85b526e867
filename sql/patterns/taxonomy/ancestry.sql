{# Each concept with each of its ancestors.   out: item, other #}
select distinct item, other
from (
    {% for high in range(1, depth + 1) %}
    {% for low in range(high) %}
    {{ "union all" if high > 1 else "" }}
    select n{{ low }} as item, n{{ high }} as other from {{ lineages }}
    {% endfor %}
    {% endfor %}
)
where item is not null and other is not null
