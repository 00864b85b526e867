{# The same lines, with text for items. #}
select grp, {{ key | join(", ") }}, {{ d.text("item", type.kind) }} as item, weight
from {{ lines }}
