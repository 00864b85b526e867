{# out: at most one basket whose lines disagree about its weight #}
select {{ key | join(", ") }}
from {{ lines }}
group by grp, {{ key | join(", ") }}
having min(weight) <> max(weight)
limit 1
