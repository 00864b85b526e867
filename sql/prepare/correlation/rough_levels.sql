{# in: relation, columns   out: about how many values each column has, to plan by #}
{% from "prepare/correlation/macros.sql" import numbers %}
select {% for _ in columns %}approx_count_distinct(x{{ loop.index0 }}) as levels{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

from ({{ numbers(relation, columns) }})
