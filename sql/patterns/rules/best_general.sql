{# For each rule, the highest confidence among those with part of its antecedent.
   in:  rules (see general_rules), counts, shorter (this template's result one length down)
   out: grp, antecedent, consequent, confidence, best_general #}
with measured as (
    select r.grp, r.antecedent, r.consequent, cast(whole.count as double) / a.count as confidence
    from {{ rules }} as r
    join {{ counts }} as whole on whole.grp = r.grp and whole.items = r.items
    join {{ counts }} as a on a.grp = r.grp and a.items = r.antecedent
)
{% if shorter %}
select m.grp, m.antecedent, m.consequent, m.confidence, max(greatest(s.confidence, s.best_general)) as best_general
from (
    select grp, antecedent, consequent, confidence, {{ d.filter("antecedent", "x", "x <> dropped") }} as rest
    from (select *, {{ d.unnest("antecedent") }} as dropped from measured)
) as m
join {{ shorter }} as s on s.grp = m.grp and s.antecedent = m.rest and s.consequent = m.consequent
group by m.grp, m.antecedent, m.consequent, m.confidence
{% else %}
select *, cast(null as double) as best_general from measured
{% endif %}
