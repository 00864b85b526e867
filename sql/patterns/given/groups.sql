{# The data's groups, then under negative numbers those that only the rules have. Groups that
   agree in the rules' group columns get the same rules, and share a scope.
   out: g0, g1, ..., grp, scope #}
{% set places = shared | map(attribute="place") | list %}
{% set keys %}{% for place in places %}g{{ place }}{{ "" if loop.last else ", " }}{% endfor %}{% endset %}
with every_group as (
    select * from {{ groups }}
    {% if places %}
    union all
    select {% for i in range(width) %}{{ "g" ~ i if i in places else "null" }}, {% endfor %}
        cast(-row_number() over (order by {{ keys }}) as int) as grp
    from (select {{ keys }} from {{ rules }} except select {{ keys }} from {{ groups }})
    {% endif %}
)
select *, {{ "min(grp) over (partition by " ~ keys ~ ")" if places else 0 }} as scope
from every_group
