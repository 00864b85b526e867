{# Merges the rows that are alike at these levels and of one class.
   in: source; levels; label; weight, if a row stands for several; parts
   out: the levels' keys and paths, label, n, the parts #}
{% from "describe/induction/macros.sql" import members %}
select
    {% for level in levels %}
    {{ level.key }},
    {% for higher in level.path %}
    case when {{ level.key }} is not null then {{ higher }} end as {{ higher }},
    {% endfor %}
    {% endfor %}
    {% for value, name in parts %}
    {{ value }} as {{ name }},
    {% endfor %}
    {{ label }} as label,
    {{ "cast(sum(" ~ weight ~ ") as bigint)" if weight else "count(*)" }} as n
from {{ source }}
group by {{ members(levels) ~ ", " if levels else "" }}{{ label }}
