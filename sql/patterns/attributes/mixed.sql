{# in:  cases (see per_basket.sql)    out: at most one basket whose rows differ, with `mixed` #}
select {{ mixed }}, {{ basket | join(", ") }}
from {{ cases }}
where {{ mixed }} is not null
order by {{ basket | join(", ") }}
limit 1
