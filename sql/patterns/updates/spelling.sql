{# Macros that spell values the same way on every engine, in every version and time zone. #}

{% macro spelt(value, kind) %}
{{ d.text(d.epoch_microseconds(value)) if kind == "timestamp" else d.text(value, kind) }}
{%- endmacro %}

{# Lengths keep ('a', 'bc') apart from ('ab', 'c'). #}
{% macro spelt_key(key, types) %}
{% for k in key %}{% set text = spelt(k, types[loop.index0].kind) %}{{ d.text("length(" ~ text ~ ")") }} || ':' || {{ text }}{{ "" if loop.last else " || " }}{% endfor %}
{%- endmacro %}
