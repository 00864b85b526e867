{# Gives each line of a bin a further line for each range that covers the bin.
   in:  lines; covers(item, cover), in which a bin also covers itself #}
select {{ d.broadcast("c") }} l.grp, {% for k in key %}l.{{ k }}, {% endfor %}coalesce(c.cover, l.item) as item, l.weight
from {{ lines }} as l
left join {{ covers }} as c on c.item = l.item
