{# in:  paths (see forks.sql)    out: nodes, and the occurrences of items that they stand for #}
select cast(coalesce(sum({{ d.size("path") }} - shared), 0) as bigint) as nodes,
    cast(coalesce(sum({{ d.size("path") }} * weight), 0) as bigint) as occurrences
from {{ paths }}
