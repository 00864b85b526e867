{# A rule is expected to have its ancestor's support times each item's share of what replaces it,
   and likewise its confidence, over the consequent. So with the items' counts divided out, the
   two rules are expected to score the same. Scores are logarithms. An ancestor rule is higher.
   out: rule_id, support_score, confidence_score, height, length, generalizations #}
with members as (
    select rule_id, grp, count, confidence, consequent, {{ d.unnest(d.concat("antecedent", "consequent")) }} as code
    from {{ rules }}
),
singles as (
    select grp, {{ d.at("items", 1) }} as code, count from {{ counts }} where {{ d.size("items") }} = 1
)
select m.rule_id,
    ln(max(m.count)) - sum(ln(s.count)) as support_score,
    ln(max(m.confidence)) - sum(case when {{ d.contains("m.consequent", "m.code") }} then ln(s.count) end) as confidence_score,
    cast(sum(coalesce(c.level, 0)) as bigint) as height, count(*) as length, exp(sum(ln(w.ways))) as generalizations
from members as m
join singles as s on s.grp = m.grp and s.code = m.code
join (select code, count(*) as ways from {{ choices }} group by code) as w on w.code = m.code
join {{ dictionary }} as x on x.code = m.code
left join {{ concepts }} as c on c.item = x.item
group by m.rule_id
