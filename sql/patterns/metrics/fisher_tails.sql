{# For each distinct contingency table, the tail of Fisher's test that leads away from
   independence, and how many of its terms matter. The columns are swapped where the association
   is negative, so that along the tail a and d always grow while b and c shrink.
   in:  rules(count, antecedent_count, consequent_count, baskets, ...)
   out: those four, positive, a, b, c, d, excess (of a over its expectation), margins, terms #}
{% from "patterns/metrics/arithmetic.sql" import determinant, factorial_rest %}
{# What is left out is below exp(-depth) of the sum. #}
{% set depth = 28 %}
with distinct_counts as (
    select distinct count, antecedent_count, consequent_count, baskets
    from {{ rules }}
),

cells as (
    select
        *,
        cast(count as double) as together,
        cast(antecedent_count - count as double) as only_x,
        cast(consequent_count - count as double) as only_y,
        cast(baskets - antecedent_count - consequent_count + count as double) as neither,
        cast(baskets as double) as n,
        {{ determinant() }} as det
    from distinct_counts
),

oriented as (
    select
        count, antecedent_count, consequent_count, baskets, n,
        det >= 0 as positive,
        case when det >= 0 then together else only_x end as a,
        case when det >= 0 then least(only_x, only_y) else least(together, neither) end as b,
        case when det >= 0 then greatest(only_x, only_y) else greatest(together, neither) end as c,
        case when det >= 0 then neither else only_y end as d,
        abs(det) / greatest(n, 1) as excess
    from cells
),

{# The log of term k is at least slope * k + bend * k * (k - 1) / 2 below that of the first,
   for every k up to reach. No tail needs more terms than that. #}
decay as (
    select
        *,
        ln((a + 1) * (d + 1) / greatest(b * c, 1)) as slope,
        {{ 2 * depth }} + sqrt({{ 2 * depth }} * (least(a, b, d) + 1)) as reach,
        1 / (b + 1) + 1 / (c + 1) + 1 / (a + 1 + reach) + 1 / (d + 1 + reach) as bend
    from oriented
)

select
    count, antecedent_count, consequent_count, baskets, positive, a, b, c, d, excess,
    {% for margin in ["(a + b)", "(c + d)", "(a + c)", "(b + d)"] %}
    {{ "+" if not loop.first else "" }} {{ factorial_rest(margin) }}
    {% endfor %}
    - {{ factorial_rest("n") }} as margins,
    cast(1 + least(
        b, ceil({{ 2 * depth }} / (slope + sqrt(slope * slope + {{ 2 * depth }} * bend)))
    ) as bigint) as terms
from decay
