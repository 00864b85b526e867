{# in:  sets(grp, items, count, support), sizes(grp, baskets)    out: the result of min-Apriori #}
{% import "patterns/decode.sql" as decode %}
with {{ decode.lookups(dictionary, labelled) }}
select {{ decode.group_columns(by) }}
    {{ d.pick("lookup.item_of", "r.items") }} as items, cast({{ d.size("r.items") }} as bigint) as length, r.count, r.support
    {{ ", s.baskets" if by else "" }}
    {{ ", " ~ d.pick("lookup.label_of", "r.items") ~ " as labels" if labelled else "" }}
from {{ sets }} as r
join {{ sizes }} as s on s.grp = r.grp
{{ decode.joins(by, groups) }}
