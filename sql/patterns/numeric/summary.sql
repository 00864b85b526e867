{# Weighted statistics of each node. Sums are taken about the median, which is within one deviation
   of the mean, so no digits cancel however far the values are from 0.
   in:  holders(node, weight, v1), and nodes(node) to keep only those
   out: node, count, median, shift (mean - median), squares (about the mean) #}
with tallied as (
    select node, v1, cast(sum(weight) as bigint) as weight
    from {{ holders }}
    {% if nodes %}
    where node in (select node from {{ nodes }})
    {% endif %}
    group by node, v1
),
totals as (select node, cast(sum(weight) as bigint) as count from tallied group by node),
running as (
    select node, v1, sum(weight) over (partition by node order by v1 rows unbounded preceding) as so_far
    from tallied
),
middles as (
    select r.node, t.count,
        (min(case when 2 * r.so_far >= t.count then r.v1 end) + min(case when 2 * r.so_far > t.count then r.v1 end)) / 2 as median
    from running as r
    join totals as t on t.node = r.node
    group by r.node, t.count
),
summed as (
    select m.node, m.count, m.median,
        sum(t.weight * (t.v1 - m.median)) / m.count as shift,
        sum(t.weight * (t.v1 - m.median) * (t.v1 - m.median)) as about_median
    from tallied as t
    join middles as m on m.node = t.node
    group by m.node, m.count, m.median
)
select node, count, median, shift, greatest(about_median - count * shift * shift, 0) as squares
from summed
