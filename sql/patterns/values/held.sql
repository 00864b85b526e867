{# One row for each basket and coded item, with the sum of its lines' values.
   in:  valued(grp, the key, item, weight, value), dictionary(code, item)
   out: grp, the key, weight, code, value #}
{% set keys %}{% for k in key %}l.{{ k }}, {% endfor %}{% endset %}
select l.grp, {{ keys }}l.weight, x.code, coalesce(sum(l.value), 0) as value
from {{ valued }} as l
join {{ dictionary }} as x on x.item = l.item
group by l.grp, {{ keys }}l.weight, x.code
