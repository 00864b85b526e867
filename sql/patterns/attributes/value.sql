{# One expression: a value as text. With `other`, that stands for all but the `kept` values. #}
{% from "core/values.sql" import present %}
{% set text = d.text(present(value, value.kind), value.kind) %}
{% if not other %}
{{ text }}
{% else %}
case {% if kept %}when {{ text }} in ({{ kept | join(", ") }}) then {{ text }} {% endif %}when {{ text }} is not null then {{ other }} end
{% endif %}
