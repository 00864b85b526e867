-- The rows of one partition. Labels become text, since each run may have other labels.
-- in:  relation; columns; keys, each a name, a value as text, and the value's type
-- out: the columns, then the keys
select
{% for column in columns %}
    {% if column.type.members %}cast({{ column }} as string) as {% endif %}{{ column }}{{ "," if keys or not loop.last }}
{% endfor %}
{% for name, value, type in keys %}
    cast({{ value }} as {{ type }}) as {{ name }}{{ "," if not loop.last }}
{% endfor %}
from {{ relation }}
