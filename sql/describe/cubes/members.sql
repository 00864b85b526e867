{# in: cells, at least one; levels   out: one row, with each level's distinct values, NULL included #}
select
    {% for level in levels %}
    count(distinct {{ level }}) + max(case when {{ level }} is null then 1 else 0 end) as members{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ cells }}
