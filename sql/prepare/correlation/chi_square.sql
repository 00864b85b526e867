{# Chi-square from the cells that occur. An empty cell contributes its expected count, and whole
   numbers give the total of those without cancellation.
   in: counts (pair, x, y, observed)   out: pair, n, x_levels, y_levels, chi_square #}
with margins as (
    select
        pair, observed,
        cast(sum(observed) over (partition by pair) as bigint) as n,
        cast(sum(observed) over (partition by pair, x) as bigint) as x_total,
        cast(sum(observed) over (partition by pair, y) as bigint) as y_total
    from {{ counts }}
),
cells as (
    select *, cast(x_total as double) * y_total / n as expected from margins
)
select
    pair, n,
    {# The shares of one value's cells add up to 1. #}
    cast(round(sum(observed / x_total)) as bigint) as x_levels,
    cast(round(sum(observed / y_total)) as bigint) as y_levels,
    sum((observed - expected) * (observed - expected) / expected)
        + cast(cast(n as decimal(19, 0)) * cast(n as decimal(18, 0))
            - sum(cast(x_total as decimal(19, 0)) * cast(y_total as decimal(18, 0))) as double) / n as chi_square
from cells
group by pair, n
