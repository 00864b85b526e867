{# in: relation (v0, v1, ...); products, each a list of factors   out: one sum for each product #}
select
    {% for factors in products %}
    {{ "sum(v" ~ factors | join(" * v") ~ ")" if factors else "count(*)" }} as s{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ relation }}
