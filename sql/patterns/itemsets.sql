{# in:  sets(grp, items, count), or sets(grp, mask, count) with masks (see mask_lookup.sql);
        sizes(grp, baskets)
   out: the result of `itemsets`; from masks, also the mask under the name `mask_key` #}
{% import "patterns/decode.sql" as decode %}
{% macro decoded(list, lookup) %}
{% if masks %}{% set parts = [] %}{% for i in range(stretches) | reverse %}{% set _ = parts.append("m" ~ i ~ "." ~ list) %}{% endfor %}{{ d.concat(*parts) }}
{%- else %}{{ d.pick("lookup." ~ lookup, "r.items") }}{% endif %}
{% endmacro %}
{% if not masks %}
with {{ decode.lookups(dictionary, labelled) }}
{% endif %}
select {{ decode.group_columns(by) }}
    {{ decoded("items", "item_of") }} as items,
    cast({{ "bit_count(r.mask)" if masks else d.size("r.items") }} as bigint) as length,
    r.count,
    cast(r.count as double) / s.baskets as support
    {{ ", r.amount" if amount | default(false) else "" }}
    {{ ", s.baskets" if by else "" }}
    {{ ", " ~ decoded("labels", "label_of") ~ " as labels" if labelled else "" }}
    {{ ", r.mask as " ~ mask_key if masks else "" }}
from {{ sets }} as r
{{ "join " ~ sizes ~ " as s on s.grp = r.grp" if by else "cross join " ~ sizes ~ " as s" }}
{% for i in range(stretches if masks else 0) %}
left join (select * from {{ masks }} where stretch = {{ i }}) as m{{ i }} on m{{ i }}.bits = ({{ d.shift_right("r.mask", i * width) }} & {{ 2 ** width - 1 }})
{% endfor %}
{{ decode.joins(by, groups, lookup=not masks) }}
