{# The lines of the baskets that hold at least `needed` of the listed items. #}
select l.*
from {{ lines }} as l
semi join (
    select grp, {{ key | join(", ") }}
    from {{ lines }}
    where item in (select item from {{ listed }})
    group by grp, {{ key | join(", ") }}
    having count(distinct item) >= {{ needed }}
) as holder on holder.grp = l.grp {% for k in key %}and holder.{{ k }} = l.{{ k }} {% endfor %}
