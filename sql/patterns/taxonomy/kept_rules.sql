{# out: the rules whose rule_id is kept #}
select r.* from {{ rules }} as r semi join {{ kept }} as k on k.rule_id = r.rule_id
