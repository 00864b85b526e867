{# A value as an item, basket id or group sees it: NaN is missing, and an enum is its text. #}
{% macro present(value, kind) %}
{% if kind == "float" %}case when not isnan({{ value }}) then {{ value }} end
{%- elif kind == "text" %}{{ d.text(value) }}
{%- else %}{{ value }}{% endif %}
{% endmacro %}
