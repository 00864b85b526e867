{# The rows in which all these columns are finite. #}
select {{ columns | join(", ") }}
from {{ relation }}
where {% for column in columns %}{{ d.is_finite("cast(" ~ column ~ " as double)") }}{{ "" if loop.last else " and " }}{% endfor %}
