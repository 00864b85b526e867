{# The exact count of each item.   out: parent (the group), code, position, count
   An item's position is its bit where baskets are masks, and its slot where they are lists. #}
{% import "patterns/masks.sql" as mask %}
{% if words %}
with bits as (
    select grp, code, position, {{ mask.word("position") }} as word, {{ mask.bit("position") }} as bit
    from {{ items }}
    where not fixed
)
select {{ d.broadcast("i") }} i.grp as parent, i.code, i.position, sum(b.weight) as count
from {{ baskets }} as b
join bits as i on i.grp = b.node
where {{ mask.has("b", "i", words) }}
group by i.grp, i.code, i.position
{% else %}
select {{ d.broadcast("i") }} i.grp as parent, i.code, i.slot as position, c.count
from (select slot, sum(count) as count from {{ item_lengths }} group by slot) as c
join {{ items }} as i on i.slot = c.slot
{% endif %}
