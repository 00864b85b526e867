{# The rows that have a class, or one of the named classes. #}
{% from "core/values.sql" import present %}
select * from {{ relation }}
{% if not named %}
where {{ present(target, target.kind) }} is not null
{% elif target.kind == "text" %}
where {{ d.text(target) }} in ({{ named | join(", ") }})
{% else %}
where {% for text in named %}{{ target }} = try_cast({{ text }} as {{ target.type }}){{ "" if loop.last else " or " }}{% endfor %}

{% endif %}
