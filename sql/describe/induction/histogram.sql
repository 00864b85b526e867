{# Each span's column in rising buckets, with one more on either side for the values beyond it.
   in: spans; buckets; weight, if a row stands for several   out: span, low, high, n #}
{% for span in spans %}
{{ "union all" if not loop.first else "" }}
select {{ loop.index0 }} as span, min(x) as low, max(x) as high,
    {{ "cast(sum(w) as bigint)" if weight else "count(*)" }} as n
from (
    select x, w, case
        when x < {{ span.low }} then 0
        when x > {{ span.high }} then {{ buckets - 1 }}
        else cast(x * {{ span.scale }} - {{ span.low * span.scale - 2 }} as int)
    end as bucket
    from (select cast({{ span.column }} as double) as x, {{ weight or 1 }} as w from {{ relation }})
    where {{ d.is_finite("x") if span.column.kind == "float" else "x is not null" }}
)
group by {{ d.bounded("bucket", buckets) }}
{% endfor %}
