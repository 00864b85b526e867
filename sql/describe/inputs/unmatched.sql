{# How many facts found no row in each joined table.
   in: facts; columns, a key of each table   out: a count under each key's name #}
select
    {% for key in columns %}
    count(*) - count({{ key }}) as {{ key }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ facts }}
