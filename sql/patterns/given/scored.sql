{# in:  rules(grp, antecedent, consequent, items), counts(grp, items, count), sizes(grp, baskets)
   out: the rules with rule_id, their four counts, confidence and lift #}
select {{ d.row_id() }} as rule_id, r.grp, r.antecedent, r.consequent, u.count,
    a.count as antecedent_count, c.count as consequent_count, coalesce(s.baskets, 0) as baskets,
    cast(u.count as double) / nullif(a.count, 0) as confidence,
    (cast(u.count as double) * s.baskets) / nullif(cast(a.count as double) * c.count, 0) as lift
from {{ rules }} as r
join {{ counts }} as u on u.grp = r.grp and u.items = r.items
join {{ counts }} as a on a.grp = r.grp and a.items = r.antecedent
join {{ counts }} as c on c.grp = r.grp and c.items = r.consequent
left join {{ sizes }} as s on s.grp = r.grp
