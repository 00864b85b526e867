{# The long baskets, or the others, each with an id. To be stored, as ids differ from run to run. #}
select {{ d.row_id() }} as basket_id, slots, weight
from {{ baskets }}
where {{ d.size("slots") }} {{ ">" if long else "between 2 and" }} {{ length }}
