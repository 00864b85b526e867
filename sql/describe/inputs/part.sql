{# One part of a measure, from the facts.
   in: function, a record with one true flag; value; whole; scale   out: one aggregate #}
{% import "describe/inputs/totals.sql" as totals %}
{% if function.count %}
count({{ value }})
{% elif function.sum %}
{{ totals.total(value, whole, scale) }}
{% elif function.min %}
min({{ value }})
{% elif function.max %}
max({{ value }})
{% elif function.mean %}
{{ d.careful_mean(value) }}
{% elif function.squares %}
{# var_pop would raise on an infinity, where this gives NaN. #}
(covar_pop({{ value }}, {{ value }}) * count({{ value }}))
{% else %}
{{ value }}
{% endif %}
