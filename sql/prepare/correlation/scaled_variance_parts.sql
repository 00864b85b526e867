{# The same split on a scale from 0 to 1, where nothing cancels, overflows or underflows.
   in: relation, labels, numbers, pairs   out: pair, n, levels, explained, residual #}
{% from "core/values.sql" import finite %}
{% from "prepare/correlation/macros.sql" import paired, scaled %}
{% set xs, ys = [], [] %}
{% for column in labels %}{{ xs.append(d.text(column)) or "" }}{% endfor %}
{% for column in numbers %}{{ ys.append(finite(column, column.kind)) or "" }}{% endfor %}
with lists as (
    select {{ d.list(xs) }} as xs, {{ d.list(ys) }} as ys from {{ relation }}
),
bounds as (
    select pair, min(y) as low, max(y) as high from ({{ paired("lists", pairs) }}) group by pair
),
scaled as (
    select bounds.pair, x, {{ scaled("y", "low", "high") }} as v
    from ({{ paired("lists", pairs) }}) as paired join bounds on paired.pair = bounds.pair
),
classes as (
    select pair, count(*) as n, avg(v) as mean, case when min(v) < max(v) then var_pop(v) else 0 end as variance
    from scaled
    group by pair, x
),
compared as (
    select *, mean - sum(n * mean) over (partition by pair) / sum(n) over (partition by pair) as gap
    from classes
)
select
    pair, cast(sum(n) as bigint) as n, count(*) as levels,
    sum(n * gap * gap) as explained, sum(n * variance) as residual
from compared
group by pair
