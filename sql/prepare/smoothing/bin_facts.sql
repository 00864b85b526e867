{# Each bin's finite values in brief. Each branch reads only its own column.
   in: binned, pairs of a column and its bin index    out: col, bin, count, mean, low, high #}
{% from "core/values.sql" import finite %}
{% for column, index in binned %}
{{ "union all" if not loop.first else "" }}
select {{ loop.index0 }} as col, bin, count(*) as count, avg(x) as mean, min(x) as low, max(x) as high
from (select {{ index }} as bin, {{ finite(column, column.kind) }} as x from {{ relation }})
where x is not null
group by bin
{% endfor %}
