{# The z-test that two means are more than delta apart. The p-value is the chance of a gap this wide,
   on either side, when they are just delta apart. `adjusted_p` is Bonferroni's, in each group.
   in:  compared (see against_rest.sql)
   out: grp, items, count, mean, median, std, rest_mean, z, p_value, adjusted_p #}
{# The standard normal's upper tail: by its power series, or past 3 by its continued fraction. #}
{% macro tail(x) %}
{% set density = "exp(-" ~ x ~ " * " ~ x ~ " / 2) / sqrt(2 * pi())" %}
case when {{ x }} > 39 then 0
     when {{ x }} > 3 then {{ density }} / {% for i in range(1, 31) %}({{ x }} + {{ i }} / {% endfor %}({{ x }} + 4){{ ")" * 30 }}
     else 0.5 - {{ density }} * {{ x }} * {% for i in range(1, 31) %}(1 + {{ x }} * {{ x }} / {{ 2 * i + 1 }} * {% endfor %}1{{ ")" * 30 }} end
{%- endmacro %}
with spread as (
    select *, sqrt(squares / nullif(count - 1, 0)) as std,
        sqrt(squares / nullif(count - 1, 0) / count + greatest(rest_squares, 0) / nullif(rest - 1, 0) / nullif(rest, 0)) as error
    from {{ compared }}
),
scaled as (
    select *,
        case when error > 0 then (abs(gap) - {{ delta }}) / error
             when error = 0 and abs(gap) > {{ delta }} then {{ infinity }} end as near,
        case when error > 0 then (abs(gap) + {{ delta }}) / error else {{ infinity }} end as far
    from spread
),
tails as (
    select *, {{ tail("distance") }} as near_tail, {{ tail("far") }} as far_tail
    from (select *, abs(near) as distance from scaled)
),
tested as (
    select grp, items, count, mean, median, std, rest_mean,
        case when near > 0 then sign(gap) * near when near <= 0 then 0 end as z,
        case when near > 0 then near_tail + far_tail when near <= 0 then least(1 - near_tail + far_tail, 1) end as p_value
    from tails
)
select *, p_value * count(*) over (partition by grp) as adjusted_p from tested
