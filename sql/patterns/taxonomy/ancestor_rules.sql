{# Each rule with each rule that has ancestors in place of some of its items, replacing one
   position at a time.   in: rules, choices(code, choice)    out: rule_id, ancestor_id #}
with replaced0 as (
    select rule_id, grp, {{ d.size("antecedent") }} as split, {{ d.concat("antecedent", "consequent") }} as items,
        {{ d.empty_list("int") }} as chosen
    from {{ rules }}
),
{% for place in range(1, longest + 1) %}
replaced{{ place }} as (
    select {{ d.broadcast("c") }} r.rule_id, r.grp, r.split, r.items,
        case when c.choice is null then r.chosen else {{ d.concat("r.chosen", d.list(["c.choice"])) }} end as chosen
    from replaced{{ place - 1 }} as r
    left join {{ choices }} as c
        on c.code = case when {{ d.size("r.items") }} >= {{ place }} then {{ d.at("r.items", place) }} end
    where c.choice is null or not {{ d.contains("r.chosen", "c.choice") }}
),
{% endfor %}
general as (
    select rule_id, grp, {{ d.sort(d.slice("chosen", 1, "split")) }} as antecedent,
        {{ d.sort(d.slice("chosen", "split + 1", d.size("chosen") ~ " - split")) }} as consequent
    from replaced{{ longest }}
)
select distinct g.rule_id, a.rule_id as ancestor_id
from general as g
join {{ rules }} as a on a.grp = g.grp and a.antecedent = g.antecedent and a.consequent = g.consequent
where a.rule_id <> g.rule_id
