{# A bucket for each finite value of each column, in one scan.
   in: relation; columns, all numbers or else all `times` of one type; name, position (names)
   out: name, low, high, count, position #}
{% from "core/values.sql" import finite %}
with repeated as (
    select
        {% for column in columns %}
        {{ column if times else finite(column, column.kind) }} as x{{ loop.index0 }},
        {% endfor %}
        {{ d.unnest(d.list(range(columns | length))) if columns | length > 1 else 0 }} as col
    from {{ relation }}
),
stacked as (
    select col, case col {% for column in columns %}when {{ loop.index0 }} then x{{ loop.index0 }} {% endfor %}end as x
    from repeated
)
select
    {{ d.at(d.list(columns | map(attribute="text")), "col + 1") }} as {{ name }},
    x as low,
    x as high,
    count(*) as count,
    col as {{ position }}
from stacked
where x is not null
group by col, x
