{# The classes, and which of the named ones each is.   out: label, n, named (a position or NULL) #}
{% from "core/values.sql" import present %}
select label, n,
    {% if named %}
    case {% for text in named %}when {{ d.text("label") ~ " = " ~ text if target.kind == "text" else "label = try_cast(" ~ text ~ " as " ~ target.type ~ ")" }} then {{ loop.index0 }} {% endfor %}end
    {%- else %}cast(null as int){% endif %} as named
from (
    select label, cast(sum(w) as bigint) as n
    from (select {{ present(target, target.kind) }} as label, {{ weight or 1 }} as w from {{ relation }})
    group by label
)
limit {{ most }}
