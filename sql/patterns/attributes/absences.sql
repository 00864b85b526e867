{# A line "not ITEM" for each basket and each listed item that it lacks.   in: lines, listed(item) #}
select b.grp, {% for k in key %}b.{{ k }}, {% endfor %}'not ' || {{ d.text("x.item", type.kind) }} as item, b.weight
from (select distinct grp, {{ key | join(", ") }}, weight from {{ lines }}) as b
cross join (select distinct item from {{ listed }}) as x
anti join (select * from {{ lines }} where item in (select item from {{ listed }})) as l
    on l.item = x.item and l.grp = b.grp {% for k in key %}and l.{{ k }} = b.{{ k }} {% endfor %}
