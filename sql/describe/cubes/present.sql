{# Cells as users see them.
   in: cells; id; count; levels, each with column, name, and maybe key and path, to be sorted by
       another column; measures, pairs of SQL and a name; cuboids, a list of the levels' names for
       each cuboid's number, when the cells are of many cuboids
   out: the levels, cuboid, count, the measures, and the hidden sort keys #}
select {{ d.broadcast("cuboids") if cuboids else "" }}
    {% for level in levels %}
    {{ level.column }} as {{ level.name }},
    {% endfor %}
    {% if cuboids %}
    cuboids.__sqlmine_names as cuboid,
    {% endif %}
    cast({{ count }} as bigint) as count
    {% for value, name in measures %}
    , {{ value }} as {{ name }}
    {% endfor %}
    {% for level in levels if level.key %}
    {# A member takes its least key over all cells, so that it has one place throughout. #}
    , case when {{ level.column }} is not null
           then min({{ level.key }}) over (partition by cells.{{ id }}, {{ level.path | join(", ") }}) end as {{ level.key }}
    {% endfor %}
    {% if cuboids %}
    , cells.{{ id }}
    {% endif %}
from {{ cells }} as cells
{% if cuboids %}
join {{ cuboids }} as cuboids on cells.{{ id }} = cuboids.__sqlmine_target
{% endif %}
