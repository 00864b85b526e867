{# What a fact sorts its member by.   in: column   out: one expression #}
{% from "core/values.sql" import present, rank %}
{{ rank(present(column, column.kind), column.members) }}
