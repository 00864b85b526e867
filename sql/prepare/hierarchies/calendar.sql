{# The period that holds a date or timestamp. Every spelling sorts in time order.
   in: column; one true flag of day, week, month, quarter, year   out: one expression #}
{% set date = "cast(" ~ column ~ " as date)" %}
{% if day %}{{ date }}
{% elif week %}cast(date_trunc('week', {{ date }}) as date)
{% elif month %}{{ d.year_and_month(date) }}
{% elif quarter %}({{ d.text("extract(year from " ~ date ~ ")") }} || '-Q' || {{ d.text("extract(quarter from " ~ date ~ ")") }})
{% elif year %}cast(extract(year from {{ date }}) as integer)
{% endif %}
