{# Baskets in each group, or in one of `parts` hash parts of it.   out: grp, baskets #}
select grp, cast(sum(weight) as bigint) as baskets
from (
    select distinct grp, {{ key | join(", ") }}, weight
    from {{ lines }}
    {% if parts > 1 %}
    where {{ d.hash_part(key, parts) }} = 0
    {% endif %}
)
group by grp
