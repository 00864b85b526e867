{# Numbers the groups.   out: g0, g1, ..., grp #}
{% from "core/values.sql" import present %}
select *, cast(row_number() over (order by {% for column in by %}g{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}) - 1 as int) as grp
from (
    select distinct {% for column in by %}{{ present(column, column.kind) }} as g{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

    from {{ source }}
)
