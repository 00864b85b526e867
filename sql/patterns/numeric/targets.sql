{# Each basket's target, which is NULL if it has none. `highest` differs if its rows do.
   in:  valued(grp, the key, weight, value)    out: grp, the key, weight, v1, highest #}
select grp, {{ key | join(", ") }}, weight, min(value) as v1, max(value) as highest
from {{ valued }}
group by grp, {{ key | join(", ") }}, weight
