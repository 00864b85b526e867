{# The source with further columns.   in: added, pairs of an expression and its name #}
select *{% for value, name in added %}, {{ value }} as {{ name }}{% endfor %}

from {{ source }}
