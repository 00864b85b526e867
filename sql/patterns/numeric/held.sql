{# One row for each basket and coded item, with the basket's target.
   out: grp, the key, weight, code, value #}
select distinct l.grp, {% for k in key %}l.{{ k }}, {% endfor %}t.weight, x.code, t.v1 as value
from {{ lines }} as l
join {{ dictionary }} as x on x.item = l.item
join {{ known }} as t on t.grp = l.grp {% for k in key %}and t.{{ k }} = l.{{ k }} {% endfor %}
