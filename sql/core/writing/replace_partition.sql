-- A table with the rows of one partition exchanged for new ones.
-- in:  earlier, relation, with the same columns; keys, each a name, a value as text, and its type
-- out: the columns
select {% for column in columns %}{{ column }}{{ ", " if not loop.last }}{% endfor %}

from {{ earlier }}
where false
{% for name, value, type in keys %}
   or {{ name }} is distinct from cast({{ value }} as {{ type }})
{% endfor %}
union all
select {% for column in columns %}{{ column }}{{ ", " if not loop.last }}{% endfor %}

from {{ relation }}
