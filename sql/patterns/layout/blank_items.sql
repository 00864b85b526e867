{# Takes items out of their baskets, and keeps the baskets.
   in:  lines; listed(item), or listed(grp, item) if per_group; keep, to take all others out #}
select {{ d.broadcast("listed") }} l.grp, {% for k in key %}l.{{ k }}, {% endfor %}
    case when listed.item is {{ "not null" if keep else "null" }} then l.item end as item, l.weight
from {{ lines }} as l
left join (select distinct {{ "grp, " if per_group else "" }}item from {{ listed }}) as listed
    on listed.item = l.item {{ "and listed.grp = l.grp" if per_group else "" }}
