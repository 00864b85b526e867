{# out: at most one item that both relations hold #}
select item
from (select distinct item from {{ one }})
where item in (select item from {{ other }})
order by item
limit 1
