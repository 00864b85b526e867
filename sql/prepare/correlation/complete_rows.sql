{# in: relation, columns   out: those columns, in the rows where all are finite #}
{% from "core/values.sql" import finite %}
select {{ columns | join(", ") }}
from {{ relation }}
where {% for column in columns %}{{ finite(column, column.kind) }} is not null{{ "" if loop.last else " and " }}{% endfor %}
