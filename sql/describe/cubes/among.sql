{# Whether a value is one of these.
   in: value; members; type, to cast them to, if any; missing, to accept NULL   out: a condition #}
(
{%- if members %}{{ value }} in (
    {%- for member in members %}{{ "cast(" ~ member ~ " as " ~ type ~ ")" if type else member }}{{ "" if loop.last else ", " }}{% endfor -%}
){% else %}false{% endif %}
{%- if missing %} or {{ value }} is null{% endif -%}
)
