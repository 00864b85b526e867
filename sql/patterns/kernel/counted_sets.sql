{# out: grp, items, count (0 for a set that no basket holds) #}
select s.grp, s.items, coalesce(c.count, 0) as count
from {{ sets }} as s
left join {{ counts }} as c on c.set_id = s.set_id
