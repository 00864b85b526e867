{# The rows that reach their group's threshold. #}
select {{ d.broadcast("l") }} r.*
from {{ relation }} as r
join {{ limits }} as l on l.grp = r.grp
where r.count >= l.min_count
