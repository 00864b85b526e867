{# in: counts (x, y, observed), n, zeros (whether to add the empty cells)
   out: x, y, observed, expected, contribution #}
with xs as (
    select x, cast(sum(observed) as double) as x_total from {{ counts }} group by x
),
ys as (
    select y, cast(sum(observed) as double) as y_total from {{ counts }} group by y
),
cells as (
    select xs.x, ys.y, coalesce(observed, 0) as observed, x_total * y_total / {{ n }} as expected
    {% if zeros %}
    from xs cross join ys left join {{ counts }} as counts on counts.x = xs.x and counts.y = ys.y
    {% else %}
    from {{ counts }} as counts join xs on counts.x = xs.x join ys on counts.y = ys.y
    {% endif %}
)
select x, y, observed, expected, (observed - expected) * (observed - expected) / expected as contribution
from cells
