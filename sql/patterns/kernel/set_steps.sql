{# Given sets as paths from their rarest item to their most frequent.
   in:  sets(set_id, grp, items), items(grp, code, slot, position)
   out: set_id, grp, head, slot, position, depth (from 1), length #}
select m.set_id, m.grp, max(i.slot) over (partition by m.set_id) as head, i.slot, i.position,
    row_number() over (partition by m.set_id order by i.slot desc) as depth, m.length
from (select set_id, grp, {{ d.size("items") }} as length, {{ d.unnest("items") }} as code from {{ sets }}) as m
join {{ items }} as i on i.grp = m.grp and i.code = m.code
qualify count(*) over (partition by m.set_id) = m.length
