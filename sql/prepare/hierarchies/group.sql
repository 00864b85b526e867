{# The group of a value. A value in no group stays itself, as text.
   in: column; by_number; keys, rising, and labels beside them; groups, the same as pairs of a
   label and its keys; portable, to spell it without lists or maps   out: one expression #}
{% import "core/values.sql" as values %}
{% set text = d.text(values.present(column, "float"), "float") if column.kind == "float" else d.text(column) %}
{% set key = values.number(column, column.kind) if by_number else text %}
{% if not keys %}
{{ text }}
{% elif portable %}
case {% for label, held in groups %}when {{ key }} in ({{ held | join(", ") }}) then {{ label }}
{% endfor %}else {{ text }} end
{% else %}
coalesce({{ d.look_up(key, keys, labels, "float" if by_number else "text") }}, {{ text }})
{% endif %}
