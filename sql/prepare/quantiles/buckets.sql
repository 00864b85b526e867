{# A value's bucket among `buckets` equal ones. It never falls as the value rises, and values
   outside the span go to its ends. Halves keep the widest span finite. #}
{% macro bucket(value, span, buckets) %}
cast(floor((least(greatest({{ value }}, {{ span.low }}), {{ span.high }}) * 0.5 - {{ span.low / 2 }}) / {{ span.half_width }} * {{ buckets - 1 }}) as int)
{%- endmacro %}
