{# The first item that a rule has on both sides. #}
select min(x.item) as item
from (select antecedent, {{ d.unnest("consequent") }} as code from {{ rules }}) as r
join {{ dictionary }} as x on x.code = r.code
where {{ d.contains("r.antecedent", "r.code") }}
