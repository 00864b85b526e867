{# One expression: the outcome for a value's bin.
   in: value; bins; outcomes, one to a bin; labels, the same again if they are ordered labels #}
{% from "prepare/bins/choose.sql" import choose %}
{% if not labels %}
{{ choose(value, bins, outcomes) }}
{% elif labels | length <= 32 %}
{# Typing each constant spares a look-up for every row, but repeats the type for every bin. #}
{% set typed = [] %}
{% for label in labels %}{{ typed.append(d.ordered_label(label, labels)) or "" }}{% endfor %}
{{ choose(value, bins, typed) }}
{% else %}
{{ d.ordered_label(choose(value, bins, outcomes), labels) }}
{% endif %}
