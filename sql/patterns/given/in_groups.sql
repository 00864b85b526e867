{# Each rule once in every group that it is for.   out: grp, antecedent, consequent, items #}
select grp, antecedent, consequent, {{ d.sort(d.concat("antecedent", "consequent")) }} as items
from (
    select distinct {{ "g.grp" if groups else "r.scope" }} as grp, r.antecedent, r.consequent
    from {{ rules }} as r
    {% if groups %}
    join {{ groups }} as g on g.scope = r.scope
    {% endif %}
)
