{# Lines with each item replaced by its name and its ancestors' names, or by those of one level.
   in:  lines, members(item, name, level)    out: the columns of lines #}
select {{ d.broadcast("m") }} l.grp, {% for k in key %}l.{{ k }}, {% endfor %}m.name as item, l.weight
from {{ lines }} as l
left join (
    select item, name from {{ members }} {{ "" if level is none else "where level = " ~ level }}
) as m on m.item = l.item
