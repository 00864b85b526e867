{# in: relation, x, y   out: pair (always 0), x, y, observed; a missing value is a group too #}
{% from "core/values.sql" import present %}
{% macro category(column) %}
{% if column.kind == "float" %}case when {{ d.is_finite(column) }} then {{ column }} + 0 end
{%- else %}{{ present(column, column.kind) }}{% endif %}
{% endmacro %}
with counted as (
    select x, y, count(*) as observed
    from (select {{ category(x) }} as x, {{ category(y) }} as y from {{ relation }})
    group by x, y
)
select 0 as pair, x, y, observed from counted
