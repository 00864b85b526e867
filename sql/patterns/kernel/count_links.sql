{# Counts pairs over their heads' projected baskets.   out: parent, code, position, count #}
{% import "patterns/masks.sql" as mask %}
with candidates as (
    select n.parent, i.code, n.position, {{ mask.word("n.position") }} as word, {{ mask.bit("n.position") }} as bit
    from {{ numbering }} as n
    join {{ items }} as i on i.slot = n.slot
)
select {{ d.broadcast("c") }} c.parent, c.code, c.position, sum(p.weight) as count
from {{ projected }} as p
join candidates as c on c.parent = p.node
where {{ mask.has("p", "c", words) }}
group by c.parent, c.code, c.position
