{# With one item in the antecedent, the only more general rule is the consequent's own support. #}
select r.*, r.confidence - coalesce(g.best_general, cast(r.consequent_count as double) / r.baskets) as improvement
from {{ rules }} as r
join {{ general }} as g on g.grp = r.grp and g.antecedent = r.antecedent and g.consequent = r.consequent
{% if non_redundant %}
where g.best_general is null or r.confidence > g.best_general
{% endif %}
