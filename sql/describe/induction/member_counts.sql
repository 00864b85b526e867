{# How many members each level has, missing values aside.   out: n0, n1, ... #}
{% from "describe/induction/macros.sql" import member %}
select
    {% for level in levels %}
    {% if level.path %}
    count(distinct case when {{ level.key }} is not null then ({{ member(level) }}) end)
    {%- else %}
    count(distinct {{ level.key }})
    {%- endif %} as n{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ relation }}
