{# The items of rules, as sets of one.   out: grp, items #}
select distinct grp, {{ d.list(["code"]) }} as items
from (select grp, {{ d.unnest(d.concat("antecedent", "consequent")) }} as code from {{ rules }})
