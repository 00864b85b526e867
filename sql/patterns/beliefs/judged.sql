{# Sets each rule against the belief that covers it, and drops it if the two agree.
   in:  rules and their dictionary; beliefs (see given/coded.sql) and theirs; groups(grp, scope)
   out: the rules, with expected_confidence and unexpectedness (NULL if no belief covers it) #}
with lookup as (
    {# The beliefs' items in the rules' codes. 0 is in no rule. #}
    select {{ d.collect_by("coalesce(x.code, 0)", "b.code") }} as code_of
    from {{ belief_items }} as b
    left join {{ dictionary }} as x on x.item = b.item
),
recoded as (
    select scope, confidence, {{ d.pick("code_of", "antecedent") }} as antecedent, {{ d.pick("code_of", "consequent") }} as consequent
    from {{ beliefs }}
    cross join lookup
),
by_item as (select *, {{ d.unnest("consequent") }} as code from recoded),
covering as (
    select r.rule_id, b.confidence as expected_confidence, {{ d.size("b.antecedent") }} as conditions,
        {{ d.size("b.consequent") }} > {{ d.size("r.consequent") }} as is_floor,
        round(b.confidence - r.confidence, 12) as shortfall
    from {{ rules }} as r
    {% if groups %}
    join {{ groups }} as g on g.grp = r.grp
    {% endif %}
    join by_item as b on b.code = {{ d.at("r.consequent", 1) }} {{ "and b.scope = g.scope" if groups else "" }}
    where {{ d.contains_all("r.antecedent", "b.antecedent") }} and {{ d.contains_all("b.consequent", "r.consequent") }}
),
measured as (
    select *, case when is_floor and shortfall < 0 then 0 else abs(shortfall) end as unexpectedness from covering
),
deciding as (
    select * from measured
    qualify row_number() over (partition by rule_id order by conditions desc, is_floor, unexpectedness, expected_confidence) = 1
)
select r.*, b.expected_confidence, b.unexpectedness
from {{ rules }} as r
left join deciding as b on b.rule_id = r.rule_id
where coalesce(b.unexpectedness > {{ tolerance }}, r.confidence >= {{ min_confidence }})
