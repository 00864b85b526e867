{# The period that holds a date or timestamp. Models are exported, so this keeps to plain SQL.
   in: column; one true flag of day, week, month, quarter, year   out: one expression #}
{% set date = column if column.kind == "date" else "cast(" ~ column ~ " as date)" %}
{% macro part(name) %}extract({{ name }} from {{ date }}){% endmacro %}
{% if day %}
{{ date }}
{% elif week %}
{# Day 0 was a Thursday, and earlier days have negative remainders. #}
({{ date }} - cast(({{ d.epoch_days(date) }} % 7 + 10) % 7 as integer))
{% elif month %}
({{ d.text(part("year")) }} || case when {{ part("month") }} < 10 then '-0' else '-' end || {{ d.text(part("month")) }})
{% elif quarter %}
({{ d.text(part("year")) }} || '-Q' || {{ d.text(part("quarter")) }})
{% elif year %}
cast({{ part("year") }} as integer)
{% endif %}
