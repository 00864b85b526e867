{# Counts the rows that are finite in every column, by their combination of buckets.
   in: relation; axes, each with its column, the names low and high, and either the SQL for a
       bucket's index with the buckets' edges, or neither for a bucket to each value
   out: low and high for each axis, count #}
{% from "core/values.sql" import finite %}
{% macro edge(axis, position) %}
{% set found = d.at(d.list(axis.edges), position) %}
{{ d.timestamp(found, axis.zoned) if axis.column.kind == "timestamp" else found }}
{%- endmacro %}
with placed as (
    select
        {% for axis in axes %}
        {{ axis.index or (axis.column if axis.is_time else finite(axis.column, axis.column.kind)) }} as bucket{{ loop.index0 }}{{ "" if loop.last else "," }}
        {% endfor %}
    from {{ relation }}
    where {% for axis in axes %}{{ finite(axis.column, axis.column.kind) }} is not null{{ "" if loop.last else " and " }}{% endfor %}

)
select
    {% for axis in axes %}
    {% set bucket = "bucket" ~ loop.index0 %}
    {{ edge(axis, bucket ~ " + 1") if axis.index else bucket }} as {{ axis.low }},
    {{ edge(axis, bucket ~ " + 2") if axis.index else bucket }} as {{ axis.high }},
    {% endfor %}
    count(*) as count
from placed
group by {% for axis in axes %}bucket{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}
