{# Adds up the cells that two cubes share.   in: cells; id; levels; merges   out: as cells #}
select
    {{ id }}, {{ levels | join(", ") }}
    {% for merge, name in merges %}
    , {{ merge }} as {{ name }}
    {% endfor %}
from {{ cells }}
group by {{ id }}, {{ levels | join(", ") }}
