select grp, {{ d.list(["code"]) }} as items
from (select distinct grp, code from (select grp, {{ d.unnest("items") }} as code from {{ sets }}))
