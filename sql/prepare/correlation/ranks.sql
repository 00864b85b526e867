{# Ranks of a few complete columns. Only distinct values are sorted.
   in: relation, columns, rows   out: v0, v1, ...: average ranks less their mean #}
{% from "prepare/correlation/macros.sql" import numbers %}
{% from "core/values.sql" import number %}
with
{% for column in columns %}
ranks{{ loop.index0 }} as (
    select x, cast(2 * sum(ties) over (order by x rows unbounded preceding) - ties - {{ rows }} as double) / 2 as v
    from (select x, count(*) as ties from (select {{ number(column, column.kind) }} as x from {{ relation }}) group by x)
){{ "" if loop.last else "," }}
{% endfor %}
select {% for column in columns %}ranks{{ loop.index0 }}.v as v{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

from ({{ numbers(relation, columns) }}) as numbers
{% for column in columns %}
left join ranks{{ loop.index0 }} on numbers.x{{ loop.index0 }} = ranks{{ loop.index0 }}.x
{% endfor %}
