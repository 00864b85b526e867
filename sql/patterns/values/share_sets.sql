{# in:  the levels of min-Apriori, required(item)    out: grp, items, count, support #}
select grp, items, count, cast(ticks as double) / {{ ticks }} as support
from {{ levels }}
{% if required %}
cross join (
    select {{ d.collect("coalesce(x.code, 0)") }} as needed
    from {{ required }} as q left join {{ dictionary }} as x on x.item = q.item
)
{% endif %}
where {{ d.size("items") }} >= {{ min_length }}{{ " and " ~ d.contains_all("items", "needed") if required else "" }}
