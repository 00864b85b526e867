{% macro length_class(list) %}
cast(case when {{ d.size(list) }} <= 64 then {{ d.size(list) }} else {{ d.size(list) }} | 15 end as int)
{%- endmacro %}
