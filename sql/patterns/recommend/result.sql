{# out: the result of `recommend` #}
{% import "patterns/decode.sql" as decode %}
with {{ decode.lookups(dictionary, labelled) }},
decoded as (
    select {{ d.broadcast("lookup") }} offer, confidence, lift,
        {{ d.at("lookup.item_of", "code") }} as item, {{ d.pick("lookup.item_of", "antecedent") }} as items
        {% if labelled %}
        , {{ d.at("lookup.label_of", "code") }} as label, {{ d.pick("lookup.label_of", "antecedent") }} as labels
        {% endif %}
    from {{ offers }}
    cross join lookup
)
select {{ decode.group_columns(by) }}
    {% for column in basket %}
    {{ "" if column in by else "r.k" ~ loop.index0 ~ " as " ~ column ~ "," }}
    {% endfor %}
    o.item, o.confidence, o.lift, o.items as antecedent
    {{ ", o.label, o.labels as antecedent_labels" if labelled else "" }}
from {{ chosen }} as c
join {{ baskets }} as r on r.basket = c.basket
join decoded as o on o.offer = c.offer
{{ decode.joins(by, groups, lookup=false) }}
