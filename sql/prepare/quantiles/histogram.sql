{# A fine histogram of each column. Each branch reads only its own column.
   out: col, bucket, count #}
{% from "core/values.sql" import finite %}
{% from "prepare/quantiles/buckets.sql" import bucket %}
{% for span in spans %}
{{ "union all" if not loop.first else "" }}
select {{ span.col }} as col, cast(bucket as int) as bucket, count(*) as count
from (
    select {{ d.bounded(bucket("x", span), buckets) }} as bucket
    from (select {{ finite(span.column, span.column.kind) }} as x from {{ relation }})
    where x is not null
)
group by bucket
{% endfor %}
