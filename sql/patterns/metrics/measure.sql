{# The chosen metrics of each rule.
   in:  rules(rule_id, count, antecedent_count, consequent_count, baskets, ...)
        fisher(count, antecedent_count, consequent_count, baskets, upper_tail, lower_tail), or none
   out: the columns of rules, then one double for each metric #}
{% import "patterns/metrics/formulas.sql" as formulas %}
{% from "patterns/metrics/arithmetic.sql" import determinant %}
with counts as (
    select rule_id, count, antecedent_count, consequent_count, baskets
    from {{ rules }}
),

cells as (
    select
        rule_id,
        {% if fisher %}
        upper_tail,
        lower_tail,
        {% endif %}
        cast(count as double) as a,
        cast(antecedent_count - count as double) as b,
        cast(consequent_count - count as double) as c,
        cast(baskets - antecedent_count - consequent_count + count as double) as d,
        cast(antecedent_count as double) as x,
        cast(consequent_count as double) as y,
        cast(baskets - antecedent_count as double) as not_x,
        cast(baskets - consequent_count as double) as not_y,
        cast(baskets as double) as n,
        least(x, y, not_x, not_y) as rarest,
        {{ determinant() }} as det
    from counts
    {% if fisher %}
    join {{ fisher }} as fisher using (count, antecedent_count, consequent_count, baskets)
    {% endif %}
),

measured as (
    select
        {% for name, column in metrics.items() %}
        {{ formulas[name]() }} as {{ column }},
        {% endfor %}
        rule_id
    from cells
)

select
    rules.*
    {% for name, column in metrics.items() %}
    , measured.{{ column }}
    {% endfor %}
from {{ rules }} as rules
join measured on measured.rule_id = rules.rule_id
