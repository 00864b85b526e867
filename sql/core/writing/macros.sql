{# Whether a spreadsheet would run a value. A signed numeral only looks like a formula. #}
{% macro is_formula(column, formula, numeral) -%}
regexp_extract({{ d.text(column) }}, {{ formula }}, 0) <> ''
        and regexp_extract({{ d.text(column) }}, {{ numeral }}, 0) = ''
{%- endmacro %}
