{# out: row_count, the rows that have no basket id #}
{% from "core/values.sql" import present %}
select count(*) as row_count
from {{ source }}
where {% for column in basket %}{{ present(column, column.kind) }} is null{{ "" if loop.last else " or " }}{% endfor %}
