{# Weighted statistics of each node. Sums are taken about the median, which is within one deviation
   of the mean, so no digits cancel however far the values are from 0.
   in:  holders(node, weight, v1), medians (see medians.sql)
   out: node, count, median, shift (mean - median), squares (about the mean) #}
with summed as (
    select m.node, m.count, m.median,
        sum(t.weight * (t.v1 - m.median)) / m.count as shift,
        sum(t.weight * (t.v1 - m.median) * (t.v1 - m.median)) as about_median
    from {{ holders }} as t
    join {{ medians }} as m on m.node = t.node
    group by m.node, m.count, m.median
)
select node, count, median, shift, greatest(about_median - count * shift * shift, 0) as squares
from summed
