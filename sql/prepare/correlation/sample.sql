{# Any few rows, to plan by.   in: relation, columns, size   out: x0, x1, ... #}
{% from "prepare/correlation/macros.sql" import numbers %}
{{ numbers(relation, columns) }}
limit {{ size }}
