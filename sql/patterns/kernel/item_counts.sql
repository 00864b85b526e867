{# An upper bound on each item's count: a repeat within a basket still counts here.
   out: grp, item (NULL too), count, line_count #}
select {{ "grp" if grouped else "0 as grp" }}, item,
    {{ "cast(sum(weight) as bigint)" if weighted else "count(*)" }} as count, count(*) as line_count
from {{ lines }}
group by {{ "grp, " if grouped else "" }}item
