{# out: the result of `rules` #}
{% import "patterns/decode.sql" as decode %}
with {{ decode.lookups(dictionary, labelled) }}
select {{ d.broadcast("lookup") }} {{ decode.group_columns(by) }}
    {{ d.pick("lookup.item_of", "r.antecedent") }} as antecedent,
    {{ d.pick("lookup.item_of", "r.consequent") }} as consequent,
    r.count, cast(r.count as double) / nullif(r.baskets, 0) as support, r.confidence, r.lift
    {% for metric in metrics %}
    , r.{{ metric }}
    {% endfor %}
    {{ ", r.baskets" if by else "" }}
    {% if labelled %}
    , {{ d.pick("lookup.label_of", "r.antecedent") }} as antecedent_labels
    , {{ d.pick("lookup.label_of", "r.consequent") }} as consequent_labels
    {% endif %}
from {{ rules }} as r
{{ decode.joins(by, groups) }}
