{# Where each pattern first and last ends in each sequence. Sorted, a join finds siblings together.
   out: seq, parent, node, step, earliest, latest #}
select seq, parent, node, step, min(moment) as earliest, max(moment) as latest
from {{ occurrences }}
group by seq, parent, node, step
order by seq, parent
