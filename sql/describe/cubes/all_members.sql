{# in: sources; levels; sort_keys   out: each member of any source, with its least sort keys #}
with found as (
    {% for source in sources %}
    {{ "" if loop.first else "union all " }}select {{ (levels + sort_keys) | join(", ") }} from {{ source }}
    {% endfor %}
)
select
    {{ levels | join(", ") }}
    {% for key in sort_keys %}
    , min({{ key }}) as {{ key }}
    {% endfor %}
from found
group by {{ levels | join(", ") }}
