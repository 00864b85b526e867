{# in: the result of `histogram`
   out: name, low, high, count and the column's number of buckets. A column with more than `most`
        has them merged by equal widths #}
{% from "core/values.sql" import number %}
with placed as (
    select {{ name }} as name, low, high, count as weight, {{ number("low", low.kind) }} / 2 as place
    from {{ relation }}
),
ranged as (
    select *, count(*) over (partition by name) as buckets,
        min(place) over (partition by name) as lowest, max(place) over (partition by name) as highest
    from placed
),
keyed as (
    select *,
        case when buckets > {{ most }}
            then least(floor((place - lowest) / nullif(highest - lowest, 0) * {{ merged }}), {{ merged }} - 1)
        end as part,
        case when buckets <= {{ most }} then low end as own_low,
        case when buckets <= {{ most }} then high end as own_high
    from ranged
)
select name, min(low) as low,
    max(high) as high,
    cast(sum(weight) as bigint) as weight, buckets
from keyed
group by name, buckets, part, own_low, own_high
order by 1, 2, 3
