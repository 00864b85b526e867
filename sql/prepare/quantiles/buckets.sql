{# A value's bucket. All that matters is that it never falls as the value rises, so engines may
   round or truncate. Clamping is slow, and is left out while the span covers every value. #}
{% macro bucket(value, span) %}
{% set inside = "least(greatest(" ~ value ~ ", " ~ span.low ~ "), " ~ span.high ~ ")" if span.zoomed else value %}
cast({{ inside }} * {{ span.scale }} - {{ span.low * span.scale }} as int)
{%- endmacro %}
