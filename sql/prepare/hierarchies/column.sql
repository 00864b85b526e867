{# A column as a level.   in: column   out: one expression #}
{% import "core/values.sql" as values %}
{{ values.present(column, column.kind) }}
