{# in: a cube's cells
   out: those of the cuboid that has exactly these levels #}
select *
from {{ relation }}
where {{ d.size("cuboid") }} = {{ levels | length }}
{% for level in levels %}
    and {{ d.contains("cuboid", level) }}
{% endfor %}
