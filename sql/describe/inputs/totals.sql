{# A sum in a type that stays the same however often it is summed again. #}
{% macro total(value, whole, scale) %}
{% if whole %}cast(sum({{ value }}) as bigint)
{%- elif scale is not none %}cast(sum({{ value }}) as decimal(38, {{ scale }}))
{%- else %}sum({{ value }}){% endif %}
{% endmacro %}
