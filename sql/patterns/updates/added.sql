{# Kept sets with a batch's counts added.   out: grp, items, count #}
select s.grp, s.items, cast(s.count + b.count as bigint) as count
from {{ sets }} as s
join {{ batch }} as b on b.items = s.items
