{# The merged tuples with their weights, numbered in their final order.
   in: tuples; levels; qualified, a flag for each; label, the class column if any; target_class; measures
   out: v0, v1, ..., label, is_target, n, t_weight, d_weight, m0, m1, ..., position #}
{% from "core/values.sql" import rank %}
select
    {% for level in levels %}
    {% if qualified[loop.index0] %}
    {% set higher %}concat_ws(', '{% for key in level.path %}, coalesce({{ d.text(key) }}, 'missing'){% endfor %}){% endset %}
    {{ d.text(level.key) }} || case
        when min({{ higher }}) over (partition by {{ level.key }}) <> max({{ higher }}) over (partition by {{ level.key }})
        then ' (' || {{ higher }} || ')' else '' end
    {%- else %}
    {{ level.key }}
    {%- endif %} as v{{ loop.index0 }},
    {% endfor %}
    label, is_target, n,
    cast(n as double) / cast(sum(n) over (partition by label) as double) as t_weight,
    cast(n as double) / cast(sum(n) over (
        {% for level in levels %}{{ "partition by" if loop.first else "," }} {{ ([level.key] + level.path) | join(", ") }}{% endfor %}
    ) as double) as d_weight,
    {% for _ in range(measures) %}m{{ loop.index0 }}, {% endfor %}
    row_number() over (
        order by is_target desc, {{ rank("label", label.members if label else none) }}, n desc
        {% for level in levels %}
        , {{ rank(level.key, level.members) }} nulls last{% for key in level.path %}, {{ key }} nulls last{% endfor %}
        {% endfor %}
    ) as position
from (
    select *,
        {% if target_class is none %}true
        {%- elif label.kind == "text" %}label = {{ target_class }}
        {%- else %}label = try_cast({{ target_class }} as {{ label.type }}){% endif %} as is_target
    from {{ tuples }}
)
