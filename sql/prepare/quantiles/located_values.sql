{# The values in the located buckets.   out: col, bucket, before, x #}
{% from "core/values.sql" import finite %}
{% from "prepare/quantiles/buckets.sql" import bucket %}
{% for span in spans %}
{{ "union all" if not loop.first else "" }}
select {{ d.broadcast("b") }} {{ span.col }} as col, b.bucket, b.before, v.x
from (select {{ finite(span.column, span.column.kind) }} as x from {{ relation }}) as v
join (select bucket, before from {{ located }} where col = {{ span.col }}) as b
    on b.bucket = {{ bucket("v.x", span) }}
where v.x is not null
{% endfor %}
