{# Of the occurrences that end together, the one that began last leaves the most of the span.
   out: seq, node, step, moment, began #}
select m.seq, n.node, n.step, m.moment, max(m.began) as began
from {{ moves }} as m
join {{ nodes }} as n on n.parent = m.parent and n.step = m.step
group by m.seq, n.node, n.step, m.moment
