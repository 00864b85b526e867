{# Apriori's join and count: two frequent siblings make a candidate, which is counted over the
   projected baskets of the rarer one.   out: parent, code, position, count #}
{% import "patterns/masks.sql" as mask %}
with open as (
    select node, parent, code, position from {{ level }} where siblings > 0
),
candidates as (
    select a.node, b.code, b.position, {{ mask.word("b.position") }} as word, {{ mask.bit("b.position") }} as bit
    from open as a
    join open as b on b.parent = a.parent and b.position < a.position
    {% if conflicts %}
    anti join {{ conflicts }} as x on x.code = a.code and x.other = b.code
    {% endif %}
)
select {{ d.broadcast("c") }} c.node as parent, c.code, c.position, sum(p.weight) as count
from {{ projected }} as p
join candidates as c on c.node = p.node
where {{ mask.has("p", "c", words) }}
group by c.node, c.code, c.position
