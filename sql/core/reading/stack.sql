{# Parts of one table, with their columns matched by name.
   in:  parts, pairs of a relation and its (key, value, type) constants    out: all their rows #}
{% for rows, constants in parts %}
{{ "union all by name" if not loop.first else "" }}
select *
    {% for key, value, type in constants %}
    , cast({{ value }} as {{ type }}) as {{ key }}
    {% endfor %}
from {{ rows }}
{% endfor %}
