{# out: the result of `numeric_rules`, and under the name `strength` the size of z, rounded so that
        rules which cover the same baskets tie #}
{% import "patterns/decode.sql" as decode %}
with {{ decode.lookups(dictionary, labelled) }}
select {{ d.broadcast("lookup") }} {{ decode.group_columns(by) }}
    {{ d.pick("lookup.item_of", "r.items") }} as antecedent,
    r.count, r.mean, r.median, r.std, r.rest_mean, r.z, r.p_value
    {{ ", s.baskets" if by else "" }}
    {{ ", " ~ d.pick("lookup.label_of", "r.items") ~ " as antecedent_labels" if labelled else "" }}
    , round(ln(1 + abs(r.z)), 8) as {{ strength }}
from {{ rules }} as r
join {{ sizes }} as s on s.grp = r.grp
{{ decode.joins(by, groups) }}
