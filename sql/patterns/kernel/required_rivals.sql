{# out: at most one row of two required items that conflict: item, required_item #}
select least(item, required_item) as item, greatest(item, required_item) as required_item
from {{ rivals }}
where item in (select item from {{ required }})
order by 1, 2
limit 1
