{# in: cells (labels, weight), pairs   out: pair, x, y, observed #}
{% from "prepare/correlation/macros.sql" import paired %}
select pair, x, y, cast(sum(weight) as bigint) as observed
from ({{ paired("(select labels as xs, labels as ys, weight from " ~ cells ~ ") as lists", pairs, ", weight") }})
group by pair, x, y
