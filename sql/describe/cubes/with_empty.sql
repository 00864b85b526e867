{# A cell for every combination of members, whether or not it has facts.
   in: cells; axes, each with members, levels and sort_keys; id; count; measured, the other columns
   out: as cells, with a count of 0 where there were none #}
select
    0 as {{ id }},
    {% for axis in axes %}
    {% set alias = "axis" ~ loop.index0 %}
    {% for column in axis.levels + axis.sort_keys %}
    {{ alias }}.{{ column }},
    {% endfor %}
    {% endfor %}
    {% for value in measured %}
    cell.{{ value }},
    {% endfor %}
    coalesce(cell.{{ count }}, 0) as {{ count }}
from
{% for axis in axes %}
{{ "" if loop.first else "cross join" }} {{ axis.members }} as axis{{ loop.index0 }}
{% endfor %}
left join {{ cells }} as cell on true
{% for axis in axes %}
{% set alias = "axis" ~ loop.index0 %}
{% for level in axis.levels %}
and cell.{{ level }} is not distinct from {{ alias }}.{{ level }}
{% endfor %}
{% endfor %}
