{# The baskets that hold an item of some rule.   out: basket, grp, scope, the key, slots #}
{% set keys = key | join(", ") %}
with held as (
    select {{ d.broadcast("s") }} distinct l.grp, {{ keys }}, s.slot
    from {{ lines }} as l
    join {{ slots }} as s on s.item = l.item
)
select {{ d.row_id() }} as basket, b.*, {{ "g.scope" if groups else 0 }} as scope
from (select grp, {{ keys }}, {{ d.collect("slot") }} as slots from held group by grp, {{ keys }}) as b
{% if groups %}
join {{ groups }} as g on g.grp = b.grp
{% endif %}
