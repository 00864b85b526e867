{# Macros that place a value among bins. `bins` is what ColumnBins.thresholds gives.
   Models are exported to other databases, so these keep to CASE, comparisons and casts. #}

{# Whether a value lies in a bin before cut i. #}
{% macro before(value, bins, i) %}
{{ "cast(" ~ value ~ " as double)" if bins.as_double else value }} {{ "<=" if bins.right else "<" }} {{ d.timestamp(bins.cuts[i], bins.zoned) if bins.timestamps else bins.cuts[i] }}
{%- endmacro %}

{# A binary search among the bins first .. last, for a value that is not missing. #}
{% macro search(value, bins, outcomes, first, last) %}
{% if first == last %}{{ outcomes[first] }}
{%- elif last - first < 5 %}
case {% for i in range(first, last) %}when {{ before(value, bins, i) }} then {{ outcomes[i] }} {% endfor %}else {{ outcomes[last] }} end
{%- else %}
{% set middle = (first + last) // 2 %}
case when {{ before(value, bins, middle) }} then {{ search(value, bins, outcomes, first, middle) }}
else {{ search(value, bins, outcomes, middle + 1, last) }} end
{%- endif %}
{% endmacro %}

{# The outcome for a value's bin, or NULL if the value is missing. Spark's isnan(NULL) is false. #}
{% macro choose(value, bins, outcomes) %}
case when {{ value }} is not null{{ " and not isnan(" ~ value ~ ")" if bins.may_be_nan else "" }} then {{ search(value, bins, outcomes, 0, bins.cuts | length) }} end
{%- endmacro %}
