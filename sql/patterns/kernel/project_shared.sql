{# Each head's baskets as masks over all partners: a basket's mask is built once, then cut down
   for each head that it holds.
   in:  baskets(slots, weight), numbering(parent, head, slot, position)    out: node, m0, ..., weight #}
{% import "patterns/masks.sql" as mask %}
with partners as (
    select parent, head, {{ mask.gather("position", words) }} from {{ numbering }} group by parent, head
),
lookup as (
    select {{ d.collect_by("cast(coalesce(n.position + 1, 0) as smallint)", "i.slot") }} as place_of
    from {{ items }} as i
    left join (select distinct slot, position from {{ numbering }}) as n on n.slot = i.slot
),
placed as (
    select {{ d.broadcast("lookup") }} slots, weight, {{ d.transform("slots", "x", d.at("place_of", "x + 1")) }} as places
    from {{ baskets }} cross join lookup
    where {{ d.size("slots") }} > {{ least_items }}
),
masked as (
    select slots, weight
        {% for w in range(words) %}
        , {{ d.bit_or_each("places", "x", "case when x between " ~ (63 * w + 1) ~ " and " ~ (63 * w + 63) ~ " then cast(1 as bigint) << (x - " ~ (63 * w + 1) ~ ") else 0 end") }} as m{{ w }}
        {% endfor %}
    from placed
),
heads as (
    select {{ d.unnest("slots") }} as head, {{ mask.columns(words) }}, weight
    from masked
    where {{ mask.size(words) }} >= {{ least_items }}
),
cut as (
    select {{ d.broadcast("p") }} p.parent as node, {% for w in range(words) %}h.m{{ w }} & p.m{{ w }} as m{{ w }}, {% endfor %}h.weight
    from heads as h
    join partners as p on p.head = h.head
)
select node, {{ mask.columns(words) }}, cast(sum(weight) as bigint) as weight
from cut
where {{ mask.size(words) }} >= {{ least_items }}
group by node, {{ mask.columns(words) }}
