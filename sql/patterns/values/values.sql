{# Each row's value beside its basket, keyed as in layout/lines.sql. A value is NULL unless finite.
   out: grp, k0, k1, ..., weight, value, and item if there is one #}
{% from "core/values.sql" import finite, present %}
with renamed as (
    select
        {% for column in by %}
        {{ present(column, column.kind) }} as g{{ loop.index0 }},
        {% endfor %}
        {% for column in basket %}
        {{ present(column, column.kind) }} as k{{ loop.index0 }},
        {% endfor %}
        {{ present(item, item.kind) ~ " as item," if item else "" }}
        {{ "cast(" ~ weight ~ " as bigint)" if weight else 1 }} as weight,
        cast({{ value }} as double) as value
    from {{ source }}
)
select {{ d.broadcast("g") if by else "" }} {{ "g.grp" if by else 0 }} as grp, {% for _ in basket %}k{{ loop.index0 }}, {% endfor %}
    {{ "item, " if item else "" }}weight, {{ finite("value", "float") }} as value
from renamed as r
{% for column in by %}
{{ "join " ~ groups ~ " as g on" if loop.first else "and" }} r.g{{ loop.index0 }} is not distinct from g.g{{ loop.index0 }}
{% endfor %}
{% for column in basket %}
{{ "where" if loop.first else "and" }} k{{ loop.index0 }} is not null
{% endfor %}
