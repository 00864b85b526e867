{# Partition keys, read as text, in their own types.
   in:  relation; columns, pairs of a name and its type or none    out: the same columns #}
select
{% for name, type in columns %}
    {{ "cast(" ~ name ~ " as " ~ type ~ ")" if type else name }} as {{ name }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ relation }}
