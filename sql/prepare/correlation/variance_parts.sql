{# Splits each number's sum of squares by each categorical column.
   in: categories, pairs (pair, x_place of the label, y_place of the number)
   out: pair, n, levels, explained, residual, and squares (about the shift, to judge cancellation by) #}
with classes as (
    select {{ d.broadcast("wanted") }}
        pair, {{ d.at("counts", "y_place + 1") }} as n,
        {{ d.at("sums", "y_place + 1") }} as s, {{ d.at("squares", "y_place + 1") }} as q
    from {{ categories }} as categories join {{ pairs }} as wanted on label = x_place
),
compared as (
    select *, s / n - sum(s) over (partition by pair) / sum(n) over (partition by pair) as gap
    from classes
    where n > 0
)
select
    pair, cast(sum(n) as bigint) as n, count(*) as levels,
    sum(n * gap * gap) as explained, sum(q - s * s / n) as residual, sum(q) as squares
from compared
group by pair
