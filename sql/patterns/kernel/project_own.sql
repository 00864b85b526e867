{# Each head's baskets as masks over its own partners.
   in:  occurrences(basket_id, weight, parent, position)    out: node, m0, ..., weight #}
{% import "patterns/masks.sql" as mask %}
select node, {{ mask.columns(words) }}, cast(sum(weight) as bigint) as weight
from (
    select parent as node, weight, {{ mask.gather("position", words) }}
    from {{ occurrences }}
    group by basket_id, parent, weight
)
where {{ mask.size(words) }} >= {{ least_items }}
group by node, {{ mask.columns(words) }}
