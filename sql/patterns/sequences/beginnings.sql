{# The occurrences of the frequent items, each the beginning of a pattern.
   out: seq, node, step, moment, began #}
select seq, node, step, moment, moment as began
from {{ items }}
where node in (select node from {{ nodes }})
