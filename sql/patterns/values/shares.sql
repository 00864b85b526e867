{# Each value as a share of its item's total in the group, times the basket's weight. Shares are
   whole numbers of 1 / `whole`, so their sums do not depend on the order of addition.
   in and out: grp, the key, weight, code, value #}
with present as (select * from {{ held }} where value > 0 and weight > 0),
totals as (select grp, code, sum(value * weight) as total from present group by grp, code)
select p.grp, {% for k in key %}p.{{ k }}, {% endfor %}p.weight, p.code,
    cast(round(p.value * p.weight / t.total * {{ whole }}) as bigint) as value
from present as p
join totals as t on t.grp = p.grp and t.code = p.code
