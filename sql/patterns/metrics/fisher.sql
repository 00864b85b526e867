{# Both one-sided p-values of Fisher's exact test. A tail is summed in blocks: the first term of
   each comes from deviances, which do not cancel as log factorials would, and the others from the
   ratios of neighbouring terms.
   in:  tails, from fisher_tails.sql
   out: count, antecedent_count, consequent_count, baskets, upper_tail, lower_tail #}
{% from "patterns/metrics/arithmetic.sql" import deviance, factorial_rest %}
{% set block_size = 32 %}
with blocks as (
    select
        *,
        {{ d.unnest(d.series(0, d.divide_whole("terms - 1", block_size))) }} as block
    from {{ tails }}
),

first_tables as (
    select
        count, antecedent_count, consequent_count, baskets, positive, margins, block,
        a + block * {{ block_size }} as first_a,
        b - block * {{ block_size }} as first_b,
        c - block * {{ block_size }} as first_c,
        d + block * {{ block_size }} as first_d,
        excess + block * {{ block_size }} as first_excess,
        (a + b) * (a + c) / greatest(baskets, 1) as expected_a,
        (a + b) * (b + d) / greatest(baskets, 1) as expected_b,
        (c + d) * (a + c) / greatest(baskets, 1) as expected_c,
        (c + d) * (b + d) / greatest(baskets, 1) as expected_d
    from blocks
),

block_terms as (
    select
        count, antecedent_count, consequent_count, baskets, positive, block,
        exp(
            margins
            {% for cell, sign in [("a", ""), ("b", "-"), ("c", "-"), ("d", "")] %}
            - {{ deviance("first_" ~ cell, "expected_" ~ cell, sign ~ "first_excess") }}
            - {{ factorial_rest("first_" ~ cell) }}
            {% endfor %}
        ) as first_term,
        {# Horner's scheme. b is the smaller shrinking cell, so the tail ends where it does. #}
        {% for k in range(block_size - 1) %}
        greatest(first_b - {{ k }}, 0) * (first_c - {{ k }})
            / ((first_a + {{ k + 1 }}) * (first_d + {{ k + 1 }})) {{ "" if loop.last else "* (1 +" }}
        {% endfor %}
        {{ ")" * (block_size - 2) }} as later_ratio
    from first_tables
),

sums as (
    select
        count, antecedent_count, consequent_count, baskets, positive,
        sum(case when block = 0 then first_term else 0e0 end) as observed,
        sum(first_term * (later_ratio + case when block = 0 then 0 else 1 end)) as beyond
    from block_terms
    group by count, antecedent_count, consequent_count, baskets, positive
),

sides as (
    select
        *,
        case
            {# With an empty row or column, no other table has these margins. #}
            when antecedent_count in (0, baskets) or consequent_count in (0, baskets) then 1e0
            else least(observed + beyond, 1e0)
        end as outward,
        1 - beyond as inward
    from sums
)

select
    count, antecedent_count, consequent_count, baskets,
    case when positive then outward else inward end as upper_tail,
    case when positive then inward else outward end as lower_tail
from sides
