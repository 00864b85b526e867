{# out: n0, n1, ..., the distinct values of each column, within some `first` rows if that is given #}
{% from "core/values.sql" import present %}
select {% for column in columns %}count(distinct {{ present(column, column.kind) }}) as n{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

from (select {{ columns | join(", ") }} from {{ source }}{{ " limit " ~ first if first else "" }})
