{# Macros for arithmetic that stays accurate with billions of baskets. #}

{# ad - bc of a rule's cells. The products are exact, so independence gives exactly 0. #}
{% macro determinant() %}
cast(
    cast(count as decimal(19, 0)) * cast(baskets as decimal(19, 0))
    - cast(antecedent_count as decimal(19, 0)) * cast(consequent_count as decimal(19, 0))
as double)
{%- endmacro %}

{# A ratio of non-negative terms: infinite for x / 0, and NULL for 0 / 0. #}
{% macro unbounded_ratio(top, bottom) %}
case
    when {{ bottom }} > 0 then ({{ top }}) / ({{ bottom }})
    when {{ top }} > 0 then cast('Infinity' as double)
end
{%- endmacro %}

{# observed * ln(observed / expected) - excess, where excess is observed - expected.
   The two terms cancel where the excess is small, so a series takes over there. #}
{% macro deviance(observed, expected, excess) %}
{% set v = "((" ~ excess ~ ") / (" ~ observed ~ " + " ~ expected ~ "))" %}
{% set square = "(" ~ v ~ " * " ~ v ~ ")" %}
case
    when {{ observed }} = 0 then {{ expected }}
    when 40 * abs({{ excess }}) < {{ observed }} + {{ expected }} then
        {{ v }} * ({{ excess }} + 2 * ({{ observed }}) * {{ square }}
            * (1e0 / 3 + {{ square }} * (1e0 / 5 + {{ square }} * (1e0 / 7 + {{ square }} / 9))))
    else ({{ observed }}) * ln(({{ observed }}) / ({{ expected }})) - ({{ excess }})
end
{%- endmacro %}

{# ln(k!) - (k ln k - k): the small part of a log factorial. Stirling's series from 12 up. #}
{% macro factorial_rest(k) %}
{% set factorial = namespace(value=1) %}
case
    when {{ k }} >= 12 then
        ln(2 * pi() * {{ k }}) / 2 + (1e0 / 12 - (1e0 / 360 - (1e0 / 1260
            - 1e0 / 1680 / ({{ k }} * {{ k }})) / ({{ k }} * {{ k }})) / ({{ k }} * {{ k }})) / {{ k }}
    {% for small in range(1, 12) %}
    {% set factorial.value = factorial.value * small %}
    when {{ k }} = {{ small }} then ln({{ factorial.value / small ** small }}) + {{ small }}
    {% endfor %}
    else 0e0
end
{%- endmacro %}
