{# A macro: the sorted list `items` without one of its elements. #}
{% macro without(items, left_out) %}{{ d.filter(items, "x", "x <> " ~ left_out) }}{% endmacro %}
