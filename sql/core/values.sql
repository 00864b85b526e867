{# Macros for how operations see a column's values. NULL and NaN are both missing. #}

{# A value to group or join by: NaN is missing, and an enum is its text. #}
{% macro present(value, kind) %}
{% if kind == "float" %}case when not isnan({{ value }}) then {{ value }} end
{%- elif kind == "text" %}{{ d.text(value) }}
{%- else %}{{ value }}{% endif %}
{% endmacro %}

{# A number, date (in days) or timestamp (in microseconds) as a double. NaN stays NaN. #}
{% macro number(value, kind) %}
{% if kind == "date" %}cast({{ d.epoch_days(value) }} as double)
{%- elif kind == "timestamp" %}cast({{ d.epoch_microseconds(value) }} as double)
{%- else %}cast({{ value }} as double){% endif %}
{% endmacro %}

{# The same, for fitting: NULL unless it is finite. #}
{% macro finite(value, kind) %}
{% if kind == "float" %}case when {{ d.is_finite(value) }} then cast({{ value }} as double) end
{%- elif kind in ("date", "timestamp") %}case when {{ d.is_finite_time(value) }} then {{ number(value, kind) }} end
{%- else %}{{ number(value, kind) }}{% endif %}
{% endmacro %}

{# What to sort by: the value, or its place among ordered labels. #}
{% macro rank(value, members) %}
{% if members %}{{ d.position(d.list(members), d.text(value)) }}{% else %}{{ value }}{% endif %}
{% endmacro %}
