{# Shared by the survey and the conversion, so that they cannot disagree. #}

{# The text, unless it is one of those that stand for a missing value. #}
{% macro present(text, missing) %}
{% if missing %}case when {{ text }} not in ({{ missing | join(", ") }}) then {{ text }} end{% else %}{{ text }}{% endif %}
{% endmacro %}

{# The value of a text in one spelling, or NULL if it is not spelled that way. #}
{% macro parsed(text, spelling) %}
{% set plain = "regexp_replace(" ~ text ~ ", " ~ spelling.marks ~ ", " ~ spelling.instead ~ ", 'g')" if spelling.marks else text %}
case when regexp_full_match({{ text }}, {{ spelling.pattern }}) then try_cast(
    {%- if spelling.formats %}try_strptime({{ plain }}, {{ d.list(spelling.formats) }})
    {%- elif spelling.decimal_comma %}replace({{ plain }}, ',', '.')
    {%- else %}{{ plain }}{% endif %} as {{ spelling.type }}) end
{%- endmacro %}
