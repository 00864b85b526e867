{# Ranks each pair on its own complete rows.
   in: paired (pair, x, y)   out: pair, n, and the sums xx, yy, xy of products of centred ranks #}
{% from "prepare/correlation/macros.sql" import centred_rank %}
with points as (
    select pair, x, y, count(*) as weight from {{ paired }} group by pair, x, y
),
ranked as (
    select
        pair, weight,
        {{ centred_rank("x", "weight", "partition by pair") }} as u,
        {{ centred_rank("y", "weight", "partition by pair") }} as v
    from points
)
select
    pair, cast(sum(weight) as bigint) as n,
    sum(weight * u * u) as xx, sum(weight * v * v) as yy, sum(weight * u * v) as xy
from ranked
group by pair
