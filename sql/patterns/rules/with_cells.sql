{# Lift is one division of whole numbers, so rules with equal lift tie exactly.
   out: the rules, with rule_id, consequent_count, baskets and lift #}
select {{ d.broadcast("s") }} {{ d.row_id() }} as rule_id, r.*, c.count as consequent_count, s.baskets,
    (cast(r.count as double) * s.baskets) / (cast(r.antecedent_count as double) * c.count) as lift
from {{ rules }} as r
join {{ counts }} as c on c.grp = r.grp and c.items = r.consequent
join {{ sizes }} as s on s.grp = r.grp
