{# Each head's baskets as masks over all partners: a basket's mask is built once, then cut down
   for each head that it holds.
   in:  baskets(slots, weight), numbering(parent, head, slot, position)    out: node, m0, ..., weight #}
{% import "patterns/masks.sql" as mask %}
with partners as (
    select parent, head, {{ mask.gather("position", words) }} from {{ numbering }} group by parent, head
),
bits as (
    select {% for w in range(words) %}{{ d.collect_by("coalesce(" ~ mask.bit_in("n.position", w, words) ~ ", 0)", "i.slot") }} as bits{{ w }}{{ "" if loop.last else ", " }}{% endfor %}

    from {{ items }} as i
    left join (select distinct slot, position from {{ numbering }}) as n on n.slot = i.slot
),
masked as (
    select {{ d.broadcast("bits") }} slots, weight
        {% for w in range(words) %}
        , {{ d.bit_or_each("slots", "x", d.at("bits" ~ w, "x + 1")) }} as m{{ w }}
        {% endfor %}
    from {{ baskets }} cross join bits
    where {{ d.size("slots") }} > {{ least_items }}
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
