{# The set that each rule splits.   out: grp, items, antecedent, consequent #}
select grp, {{ d.sort(d.concat("antecedent", "consequent")) }} as items, antecedent, consequent from {{ rules }}
