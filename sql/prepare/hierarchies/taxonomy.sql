{# The rows of a taxonomy, as text.   in: relation, columns, most   out: c0, c1, ... #}
{% import "core/values.sql" as values %}
select distinct
    {% for column in columns %}
    {{ d.text(values.present(column, column.kind), column.kind) }} as c{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ relation }}
where {{ values.present(columns[0], columns[0].kind) }} is not null
limit {{ most }}
