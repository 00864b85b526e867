{# Every finite value, as if one bucket held them all.   out: col, bucket, before, x #}
{% from "core/values.sql" import finite %}
{% set values = [] %}
{% for column in columns %}{% set _ = values.append(finite(column, column.kind)) %}{% endfor %}
select col, 0 as bucket, 0 as before, x
from (
    select col, {{ d.at("xs", "col + 1") }} as x
    from (select {{ d.unnest(d.series(0, columns | length - 1)) }} as col, xs from (select {{ d.list(values) }} as xs from {{ relation }}))
)
where x is not null
