{# Any basket layout as one row for each basket and item. An empty basket has one NULL item.
   in:  columns hold the values, and names say what to call them
   out: grp, k0, k1, ... (the basket's key), item, weight, and if `measure` is given,
        value (NULL unless finite). With neither items nor columns, there is no item. #}
{% from "core/values.sql" import finite, present %}
{% set measure = measure | default(none) %}
{% set names = names | default(columns) %}
{% set cells = [] %}
{% for column in columns %}
    {% set value = present(column, column.kind) %}
    {% if one_hot %}
        {% set _ = cells.append("case when " ~ value ~ ("" if column.kind == "boolean" else " > 0") ~ " then " ~ names[loop.index0].text ~ " end") %}
    {% else %}
        {% set _ = cells.append(names[loop.index0].text ~ " || '=' || " ~ d.text(value, column.kind)) %}
    {% endif %}
{% endfor %}
{% for column in items %}
    {% set value = present(column, column.kind) %}
    {% set _ = cells.append(d.text(value, column.kind) if as_text else value) %}
{% endfor %}
{% set listed = items and items[0].kind == "list" %}
{% set keys %}{% for i in range(basket | length or 1) %}k{{ i }}, {% endfor %}{% endset %}
with renamed as (
    select
        {% for column in by %}
        {{ present(column, column.kind) }} as g{{ loop.index0 }},
        {% endfor %}
        {% for column in basket %}
        {{ present(column, column.kind) }} as k{{ loop.index0 }},
        {% else %}
        {{ d.row_id() }} as k0,
        {% endfor %}
        {% if cells %}
        {{ cells[0] if cells | length == 1 else d.list(cells) }} as contents,
        {% endif %}
        {% if measure %}
        cast({{ measure }} as double) as value,
        {% endif %}
        {{ "cast(" ~ weight ~ " as bigint)" if weight else 1 }} as weight
    from {{ source }}
),
grouped as (
    select {{ d.broadcast("g") if by else "" }} {{ "g.grp" if by else 0 }} as grp, {{ keys }}weight{{ ", value" if measure else "" }}
        {% if cells %}
        , {{ d.unnest_outer("contents") if listed or cells | length > 1 else "contents" }} as item
        {% endif %}
    from renamed as r
    {% for column in by %}
    {{ "join " ~ groups ~ " as g on" if loop.first else "and" }} r.g{{ loop.index0 }} is not distinct from g.g{{ loop.index0 }}
    {% endfor %}
    {% for column in basket %}
    {{ "where" if loop.first else "and" }} k{{ loop.index0 }} is not null
    {% endfor %}
)
select grp, {{ keys }}
    {% if cells %}
    {{ present("item", items[0].type.element.kind) if listed else "item" }} as item,
    {% endif %}
    weight{{ ", " ~ finite("value", "float") ~ " as value" if measure else "" }}
from grouped
