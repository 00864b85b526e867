{# Counts the values before each cut, which for few cuts is cheaper than grouping by bin.
   in: relation; columns, each with its column and bins
   out: totals, for each column in turn the count of -inf, then the count of values to the end of
        each bin, from -inf but without inf #}
{% from "prepare/bins/choose.sql" import before %}
{% set counts = [] %}
{% for each in columns %}
{% set x, bins = each.column, each.bins %}
{% set x = "case when " ~ d.is_finite_time(x) ~ " then " ~ x ~ " end" if x.kind in ("date", "timestamp") else x %}
{% set infinity = "cast('Infinity' as double)" %}
{{ counts.append("count_if(" ~ x ~ " = -" ~ infinity ~ ")" if bins.may_be_nan else "0") or "" -}}
{% for i in range(bins.cuts | length) %}{{ counts.append("count_if(" ~ before(x, bins, i) ~ ")") or "" }}{% endfor %}
{{ counts.append("count_if(" ~ x ~ " < " ~ infinity ~ ")" if bins.may_be_nan else "count(" ~ x ~ ")") or "" -}}
{% endfor %}
select {{ d.list(counts) }} as totals
from {{ relation }}
