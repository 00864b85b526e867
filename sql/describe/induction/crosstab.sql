{# One column for each value of `across`. Counts get a total, and 0 where there are no rows.
   in: ranked; sides, the other columns; across; value; is_count; headings; total #}
{% from "core/values.sql" import rank %}
{% set outputs = [] %}
{% for side in sides %}{{ outputs.append("t." ~ side.key ~ " as " ~ side.name) or "" }}{% endfor %}
{% for heading in headings %}
{% set cell = "max(case when t.number = " ~ loop.index ~ " then t." ~ value ~ " end)" %}
{{ outputs.append(("coalesce(" ~ cell ~ ", 0)" if is_count else cell) ~ " as " ~ heading) or "" }}
{%- endfor %}
{% if is_count or not outputs %}{{ outputs.append("cast(coalesce(sum(t.n), 0) as bigint) as " ~ total) or "" }}{% endif %}
select {{ outputs | join(",\n    ") }}
from (
    select *, dense_rank() over (order by {{ rank(across.key, across.members) }} nulls last) as number
    from {{ ranked }}
) as t
{% for side in sides %}{{ "group by" if loop.first else "," }} t.{{ side.key }}{% endfor %}
