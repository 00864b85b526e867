-- The rows of one partition. Labels become text, since each run may have other labels.
-- in:  relation; columns, each with whether it is an enum; keys, each a name, a text and a type
-- out: the columns, then the keys
select
{% for column, is_label in columns %}
    {% if is_label %}cast({{ column }} as string) as {% endif %}{{ column }}{{ "," if keys or not loop.last }}
{% endfor %}
{% for name, value, type in keys %}
    cast({{ value }} as {{ type }}) as {{ name }}{{ "," if not loop.last }}
{% endfor %}
from {{ relation }}
