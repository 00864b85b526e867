{# out: rule_id, scope, antecedent and consequent (sorted codes), confidence, lift #}
{% macro side(condition) %}
{{ d.sort(d.filter(d.collect("case when " ~ condition ~ " then code else 0 end"), "x", "x > 0")) }}
{%- endmacro %}
with codes as (
    select distinct m.rule_id, m.is_antecedent, s.code
    from {{ members }} as m
    join {{ spellings }} as s on s.given = m.given
),
sides as (
    select rule_id, {{ side("is_antecedent") }} as antecedent, {{ side("not is_antecedent") }} as consequent
    from codes
    group by rule_id
)
select r.rule_id, {{ "g.scope" if shared else 0 }} as scope, s.antecedent, s.consequent, r.confidence, r.lift
from {{ rules }} as r
join sides as s on s.rule_id = r.rule_id
{% for group in shared %}
{{ "join " ~ groups ~ " as g on g.grp = g.scope" if loop.first else "" }} and g.g{{ group.place }} is not distinct from r.g{{ group.place }}
{% endfor %}
