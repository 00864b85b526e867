{# The sets within these limits.   out: grp, items, count #}
select grp, items, cast(count as bigint) as count
from {{ sets }}
where count >= {{ least }} and {{ d.size("items") }} >= {{ min_length }}
