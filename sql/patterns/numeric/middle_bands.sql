{# Cuts each node's range of values into equal bands, and keeps the one or two that hold its median.
   in:  holders(node, weight, v1), and nodes(node) to keep only those
   out: node, count, lowest and highest (of the values in those bands), below (the weight under them) #}
with ranges as (
    select node, min(v1) as low, max(v1) - min(v1) as width
    from {{ holders }}
    {% if nodes %}
    where node in (select node from {{ nodes }})
    {% endif %}
    group by node
),
bands as (
    select h.node, min(h.v1) as lowest, max(h.v1) as highest, cast(sum(h.weight) as bigint) as weight
    from {{ holders }} as h
    join ranges as r on r.node = h.node
    group by h.node, cast(floor((h.v1 - r.low) / nullif(r.width, 0) * 32) as int)
),
running as (
    select *, cast(sum(weight) over (partition by node) as bigint) as count,
        cast(sum(weight) over (partition by node order by lowest rows unbounded preceding) as bigint) - weight as below
    from bands
)
select node, count, min(lowest) as lowest, max(highest) as highest, min(below) as below
from running
where below <= count - below and below + weight >= count - below - weight
group by node, count
