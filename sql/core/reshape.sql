{# The light reshaping that a Table offers. Every clause is optional.
   carried: pairs of a sort key and the hidden name that it travels under #}
{% from "core/values.sql" import rank %}
select
    {{ columns | join(", ") if columns else "*" }}
    {% for key, hidden in carried %}
    , {{ key }} as {{ hidden }}
    {% endfor %}
from {{ relation }}
{% if condition %}
where {{ condition }}
{% endif %}
{% for key in order %}
{{ "order by" if loop.first else "," }} {{ rank(key, key.members) }} {{ "desc" if key.descending else "asc" }} nulls last
{% endfor %}
{% if limit is not none %}
limit {{ limit }}
{% endif %}
