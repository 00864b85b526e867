{# out: rule_id, is_antecedent, given: each item of each rule, as text #}
select rule_id, true as is_antecedent, {{ d.unnest("antecedent") }} as given from {{ rules }}
union all
select rule_id, false as is_antecedent, {{ d.unnest("consequent") }} as given from {{ rules }}
