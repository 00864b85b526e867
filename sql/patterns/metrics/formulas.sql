{# One macro for each metric, over the columns of `cells` in measure.sql:

                   consequent   without
      antecedent       a           b        x
      without          c           d        not_x
                       y           not_y    n         det = ad - bc

   Differences are written with det, which is exact. docs/metrics.md has the usual forms. #}
{% from "patterns/metrics/arithmetic.sql" import deviance, unbounded_ratio %}

{% macro leverage() %}det / nullif(n * n, 0){% endmacro %}
{% macro conviction() %}{{ unbounded_ratio("x * not_y", "n * b") }}{% endmacro %}
{% macro certainty() %}det / nullif(x * not_y, 0){% endmacro %}
{% macro added_value() %}det / nullif(x * n, 0){% endmacro %}
{% macro coverage() %}x / nullif(n, 0){% endmacro %}
{% macro jaccard() %}a / nullif(a + b + c, 0){% endmacro %}
{% macro cosine() %}a / nullif(sqrt(x * y), 0){% endmacro %}
{% macro kulczynski() %}(a / nullif(x, 0) + a / nullif(y, 0)) / 2{% endmacro %}
{% macro imbalance() %}abs(x - y) / nullif(a + b + c, 0){% endmacro %}
{% macro all_confidence() %}a / nullif(greatest(x, y), 0){% endmacro %}
{% macro max_confidence() %}a / nullif(least(x, y), 0){% endmacro %}
{% macro phi() %}det / nullif(sqrt((x * not_y) * (y * not_x)), 0){% endmacro %}
{% macro kappa() %}2 * det / nullif(x * not_y + y * not_x, 0){% endmacro %}
{% macro odds_ratio() %}{{ unbounded_ratio("a * d", "b * c") }}{% endmacro %}
{% macro relative_risk() %}{{ unbounded_ratio("a * not_x", "c * x") }}{% endmacro %}
{% macro yules_q() %}det / nullif(a * d + b * c, 0){% endmacro %}
{% macro yules_y() %}det / nullif(a * d + b * c + 2 * sqrt(a * d * b * c), 0){% endmacro %}
{% macro laplace() %}(a + 1) / (x + 2){% endmacro %}
{% macro gini() %}2 * det * det / nullif(n * n * x * not_x, 0){% endmacro %}
{% macro klosgen() %}sqrt(a / nullif(n, 0)) * {{ added_value() }}{% endmacro %}
{% macro zhang() %}det / nullif(greatest(a * not_x, c * x), 0){% endmacro %}
{% macro chi_square() %}n * det * det / nullif(x * not_x * y * not_y, 0){% endmacro %}
{% macro fisher_p() %}upper_tail{% endmacro %}
{% macro fisher_p_negative() %}lower_tail{% endmacro %}

{% macro lambda() %}
(greatest(a, b) + greatest(c, d) - greatest(y, not_y)) / nullif(least(y, not_y), 0)
{%- endmacro %}

{% macro collective_strength() %}
{{ unbounded_ratio("(a + d) * (x * not_y + y * not_x)", "(b + c) * (x * y + not_x * not_y)") }}
{%- endmacro %}

{# The excesses of a row cancel, so its deviances add up to its sum of o ln(o / e). #}
{% macro row_information(left, right, total, excess) %}
{{ deviance(left, total ~ " * y / n", excess) }}
+ {{ deviance(right, total ~ " * not_y / n", "-(" ~ excess ~ ")") }}
{%- endmacro %}

{% macro j_measure() %}
case when x > 0 then ({{ row_information("a", "b", "x", "det / n") }}) / n end
{%- endmacro %}

{# The side with the rarest margin has the smaller entropy. #}
{% macro mutual_information() %}
case when rarest > 0 then
    ({{ row_information("a", "b", "x", "det / n") }}
        + {{ row_information("c", "d", "not_x", "-det / n") }})
    / (rarest * ln(n / rarest) + rarest - {{ deviance("n - rarest", "n", "-rarest") }})
end
{%- endmacro %}
