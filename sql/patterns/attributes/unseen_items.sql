{# out: given, for each listed item that no line holds #}
select x.given
from {{ listed }} as x
anti join {{ lines }} as l on l.item = x.item
order by x.given
