{# Rows by their categories. With `merge`, rows alike in all of them become one.
   in: relation, labels, numbers, centres, merge
   out: labels (a list of text), weight, and for each number its count n0, shifted sum s0 and squares q0 #}
{% from "core/values.sql" import finite %}
{% set total = "sum" if merge else "" %}
{% set texts = [] %}
{% for column in labels %}{{ texts.append(d.text("l" ~ loop.index0 ~ (" + 0" if column.kind == "float" else ""))) or "" }}{% endfor %}
with renamed as (
    select
        {% for column in numbers %}
        {{ finite(column, column.kind) }} - {{ centres[loop.index0] }} as x{{ loop.index0 }},
        {% endfor %}
        {% for column in labels %}
        {{ finite(column, "float") if column.kind == "float" else column }} as l{{ loop.index0 }}{{ "" if loop.last else "," }}
        {% endfor %}
    from {{ relation }}
)
select
    {% for column in numbers %}
    {% set x = "x" ~ loop.index0 %}
    {{ "count(" ~ x ~ ")" if merge else "cast(" ~ x ~ " is not null as bigint)" }} as n{{ loop.index0 }},
    {{ total }}({{ x }}) as s{{ loop.index0 }}, {{ total }}({{ x }} * {{ x }}) as q{{ loop.index0 }},
    {% endfor %}
    {{ d.list(texts) }} as labels,
    {{ "count(*)" if merge else "cast(1 as bigint)" }} as weight
from renamed
{% if merge %}
group by {% for column in labels %}l{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}
{% endif %}
