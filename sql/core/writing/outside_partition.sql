-- Counts the rows that do not belong to a partition.
-- in:  relation; keys, each a name, a value as text, and the value's type
-- out: row_count
select count(*) as row_count
from {{ relation }}
where false
{% for name, value, type in keys %}
   or cast({{ name }} as string) is distinct from {{ value }}
{% endfor %}
