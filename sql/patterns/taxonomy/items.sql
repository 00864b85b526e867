{# The items in the data.   out: item, name (the item as text) #}
select item, {{ d.text("item", type.kind) }} as name
from (select distinct item from {{ lines }} where item is not null)
