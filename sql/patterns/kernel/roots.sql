{# Level 0 of the search: one node for each group, holding the required items.
   in:  sizes(grp, baskets, min_count)    out: the columns of a level #}
select s.grp as node, {{ required }} as depth, cast(-1 as bigint) as parent, s.grp, s.min_count, 0 as code, 0 as position,
    s.baskets as count, false as perfect,
    {{ "r.codes" if required else d.empty_list("int") }} as prefix, {{ d.empty_list("int") }} as extras, 0 as siblings
from {{ sizes }} as s
{% if required %}
join (select grp, {{ d.collect("code") }} as codes from {{ items }} where fixed group by grp) as r
    on r.grp = s.grp
{% endif %}
