{# out: steps, count (of a longer pattern that holds this one) #}
select n.steps, h.count
from (select distinct node, count from {{ hosted }}) as h
join {{ nodes }} as n on n.node = h.node
