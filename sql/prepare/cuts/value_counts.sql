{# in: labelled(x0, x1, ..., class_id), width (its number of columns), classes (0 without a target)
   out: slot (the column's number), x, n, and k0, k1, ... (the rows of each class) #}
with stacked as (
    select {{ d.broadcast("slots") }}
        {% if classes %}class_id,{% endif %}

        cast(slot as int) as slot,
        case slot {% for slot in range(width) %}when {{ slot }} then x{{ slot }} {% endfor %}end as x
    from {{ labelled }} as labelled
    cross join (select {{ d.unnest(d.series(0, width - 1)) }} as slot) as slots
)
select
    slot, x,
    {% for k in range(classes) %}
    count(case when class_id = {{ k }} then 1 end) as k{{ k }},
    {% endfor %}
    count(*) as n
from stacked
where x is not null
group by slot, x
