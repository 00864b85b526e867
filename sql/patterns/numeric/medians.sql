{# Each node's exact weighted median. Only the values in its middle bands are sorted.
   in:  holders(node, weight, v1), bands (see middle_bands.sql)    out: node, count, median #}
with tallied as (
    select h.node, h.v1, b.count, b.below, cast(sum(h.weight) as bigint) as weight
    from {{ holders }} as h
    join {{ bands }} as b on b.node = h.node and h.v1 between b.lowest and b.highest
    group by h.node, h.v1, b.count, b.below
),
running as (
    select node, v1, count, below + sum(weight) over (partition by node order by v1 rows unbounded preceding) as so_far
    from tallied
)
select node, count,
    (min(case when 2 * so_far >= count then v1 end) + min(case when 2 * so_far > count then v1 end)) / 2 as median
from running
group by node, count
