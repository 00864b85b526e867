{# How many tuples each choice of levels leaves. The 0 makes a row of a lone missing value.
   out: n0, n1, ... #}
{% from "describe/induction/macros.sql" import members %}
select
    {% for levels in choices %}
    count(distinct {{ "(0, " ~ members(levels) ~ ")" if levels else 0 }}) as n{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from {{ relation }}
