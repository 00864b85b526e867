{# in:  rules, sets (see rule_sets.sql), amounts (see item_amounts.sql)
   out: the rules, with amount and consequent_amount #}
with summed as (
    select s.grp, s.antecedent, s.consequent, sum(a.amount) as amount,
        sum(case when {{ d.contains("s.consequent", "a.code") }} then a.amount end) as consequent_amount
    from {{ sets }} as s
    join {{ amounts }} as a on a.grp = s.grp and a.items = s.items
    group by s.grp, s.antecedent, s.consequent
)
select r.*, s.amount, s.consequent_amount
from {{ rules }} as r
join summed as s on s.grp = r.grp and s.antecedent = r.antecedent and s.consequent = r.consequent
