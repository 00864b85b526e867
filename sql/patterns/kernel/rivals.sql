{# The items that conflict with a required one.
   in:  conflicts(item, other), required(item)    out: item, required_item #}
select other as item, item as required_item
from {{ conflicts }}
where item <> other and item in (select item from {{ required }})
union all
select item, other as required_item
from {{ conflicts }}
where item <> other and other in (select item from {{ required }})
