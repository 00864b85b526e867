{# Adds the long baskets to the pairs counted without them.   out: head, slot, count #}
select head, slot, cast(sum(count) as bigint) as count
from (
    select head, slot, count from {{ pairs }}
    union all
    select head, slot, weight from {{ occurrences }}
)
group by head, slot
