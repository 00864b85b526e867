{# in: relation, columns, and optionally target with its classes(label, class_id)
   out: x0, x1, ... (NULL unless finite), and class_id. Rows without a class are left out. #}
{% from "core/values.sql" import finite, present %}
with renamed as (
    select
        {% if target %}{{ present(target, target.kind) }} as label,{% endif %}

        {% for column in columns %}
        {{ finite(column, column.kind) }} as x{{ loop.index0 }}{{ "" if loop.last else "," }}
        {% endfor %}
    from {{ relation }}
)
{% if target %}
select {{ d.broadcast("classes") }} renamed.*, classes.class_id
from renamed
join {{ classes }} as classes on classes.label = renamed.label
{% else %}
select * from renamed
{% endif %}
