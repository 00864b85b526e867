{# Totals for each value of each categorical column.
   in: cells, places (of the categorical columns), numbers (how many to total)
   out: label (the column's place), weight, and lists by number: counts, sums, squares #}
{% from "prepare/correlation/macros.sql" import listed %}
with spread as (
    select {{ d.broadcast("places") }} *, {{ d.at("labels", "position + 1") }} as category
    from {{ cells }} as cells cross join (select {{ d.unnest(d.list(places)) }} as position) as places
),
totals as (
    select
        {% for i in range(numbers) %}
        cast(sum(n{{ i }}) as bigint) as n{{ i }}, sum(s{{ i }}) as s{{ i }}, sum(q{{ i }}) as q{{ i }},
        {% endfor %}
        position as label, cast(sum(weight) as bigint) as weight
    from spread
    where category is not null
    group by position, category
)
select
    {% if numbers %}
    {{ listed("n", numbers) }} as counts, {{ listed("s", numbers) }} as sums, {{ listed("q", numbers) }} as squares,
    {% endif %}
    label, weight
from totals
