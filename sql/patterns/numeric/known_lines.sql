{# The lines of the baskets that have a target. #}
select l.*
from {{ lines }} as l
semi join {{ known }} as t on t.grp = l.grp {% for k in key %}and t.{{ k }} = l.{{ k }} {% endfor %}
