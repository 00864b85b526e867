{# A user's rules under working names. A side is a list, a JSON array, or one item.
   in:  source; its columns sides, confidence and lift (or none); shared, its group columns
   out: rule_id, g0, ..., antecedent and consequent (lists of text, or NULL), confidence, lift #}
{% from "core/values.sql" import present %}
{% macro side(column) %}
{% if column.kind == "list" %}
{{ d.transform(column, "x", d.text("x", column.type.element.kind)) }}
{% elif column.kind == "text" %}
case when ltrim({{ d.text(column) }}) like '[%' then {{ d.json_texts(d.text(column)) }} else {{ d.list([d.text(column)]) }} end
{% else %}
{{ d.list([d.text(column, column.kind)]) }}
{% endif %}
{% endmacro %}
{% macro measure(column) %}{{ present("try_cast(" ~ (column or "null") ~ " as double)", "float") }}{% endmacro %}
select {{ d.row_id() }} as rule_id,
    {% for group in shared %}
    {% set value = present(group.given, group.given.kind) %}
    {% if group.own.kind == "text" %}
    {{ d.text(value, group.given.kind) }} as g{{ group.place }},
    {% else %}
    cast({{ value }} as {{ group.own.type }}) as g{{ group.place }},
    {% endif %}
    {% endfor %}
    {{ side(sides[0]) }} as antecedent,
    {{ side(sides[1]) }} as consequent,
    {{ measure(confidence) }} as confidence,
    {{ measure(lift) }} as lift
from {{ source }}
