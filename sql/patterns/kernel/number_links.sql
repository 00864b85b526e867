{# Gives each partner its bit.   out: parent, head, slot, position #}
select parent, head, slot,
    cast(dense_rank() over (partition by {{ "grp" if shared else "parent" }} order by slot) - 1 as int) as position
from {{ links }}
