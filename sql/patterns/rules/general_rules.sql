{# The rules with `length` items in the antecedent, and those that dropping an item from the
   `longer` ones gives.   out: grp, antecedent, consequent, items #}
select grp, antecedent, consequent, {{ d.sort(d.concat("antecedent", "consequent")) }} as items
from (
    select grp, antecedent, consequent from {{ rules }} where {{ d.size("antecedent") }} = {{ length }}
    {% if longer %}
    union
    select grp, {{ d.filter("antecedent", "x", "x <> dropped") }}, consequent
    from (select grp, antecedent, consequent, {{ d.unnest("antecedent") }} as dropped from {{ longer }})
    {% endif %}
)
