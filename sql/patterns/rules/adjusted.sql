{# Bonferroni: out: the rules, with `adjusted_p` and without the p-value that it came from
   in:  rules, tests(rule_id, p), tested(grp, tested) #}
select {{ d.broadcast("t") }} r.*, p.{{ p_value }} * t.tested as adjusted_p
from {{ rules }} as r
join {{ tests }} as p on p.rule_id = r.rule_id
join {{ tested }} as t on t.grp = r.grp
