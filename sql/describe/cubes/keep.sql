{# The rows that meet every condition.   in: source; conditions; columns, or none for all #}
select {{ columns | join(", ") if columns else "*" }}
from {{ source }}
{% for condition in conditions %}
{{ "where" if loop.first else "and" }} {{ condition }}
{% endfor %}
