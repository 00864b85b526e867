{# The sums of every left term times every right term. Each left term is a group, so the statement
   grows with the number of columns and not with its square.
   in: relation (v0, v1, ...); lefts and rights, each term a list of factors
   out: position (of the left term), one sum for each right term #}
{% from "prepare/correlation/macros.sql" import positions %}
{% macro term(factors) %}{{ "v" ~ factors | join(" * v") if factors else "cast(1 as double)" }}{% endmacro %}
with repeated as (
    select {{ d.broadcast("lefts") }} *,
        case position {% for factors in lefts %}when {{ loop.index0 }} then {{ term(factors) }} {% endfor %}end as factor
    from {{ relation }} as terms cross join {{ positions(lefts | length) }} as lefts
)
select
    position
    {% for factors in rights %}
    , sum(factor * {{ term(factors) }}) as s{{ loop.index0 }}
    {% endfor %}
from repeated
group by position
