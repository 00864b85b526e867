{# The values that head a crosstab's columns.   out: number, from 1; heading #}
{% from "core/values.sql" import rank %}
select distinct dense_rank() over (order by {{ rank(across.key, across.members) }} nulls last) as number,
    {{ d.text(across.key, across.kind) }} as heading
from {{ ranked }}
order by number
limit {{ most }}
