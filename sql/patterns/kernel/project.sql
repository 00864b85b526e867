{# Each branch's own baskets, cut down to the items that can still extend it. Equal ones merge,
   as they do in an FP-tree.
   in:  projected(node, m0, ..., weight), branches(parent, node, position, m0, ...)
   out: node, m0, ..., weight #}
{% import "patterns/masks.sql" as mask %}
with bits as (
    select *, {{ mask.word("position") }} as word, {{ mask.bit("position") }} as bit
    from {{ branches }}
    where {{ mask.any(words) }}
),
cut as (
    select {{ d.broadcast("b") }} b.node, {% for w in range(words) %}p.m{{ w }} & b.m{{ w }} as m{{ w }}, {% endfor %}p.weight
    from {{ projected }} as p
    join bits as b on b.parent = p.node
    where {{ mask.has("p", "b", words) }}
)
select node, {{ mask.columns(words) }}, cast(sum(weight) as bigint) as weight
from cut
where {{ mask.any(words) }}
group by node, {{ mask.columns(words) }}
