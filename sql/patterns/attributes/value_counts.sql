{# The weight of each value of each cell. A pooled cell's rare values come as one row.
   in:  cells, expressions that give text; pooled, the positions of some; share, the least that is not rare
   out: cell (its position), value (NULL if rare), count, total (of all rows), merged (how many values) #}
with spelt as (
    select {{ d.list(cells) }} as texts, {{ "cast(" ~ weight ~ " as bigint)" if weight else 1 }} as weight from {{ source }}
),
counted as (
    select cell, {{ d.at("texts", "cell + 1") }} as value, sum(weight) as count
    from (select texts, weight, {{ d.unnest(d.series(0, cells | length - 1)) }} as cell from spelt)
    group by 1, 2
),
with_totals as (
    select *, sum(count) over (partition by cell) as total from counted
)
select cell,
    {% if pooled %}
    case when cell not in ({{ pooled | join(", ") }}) or cast(count as double) / nullif(total, 0) >= {{ share }} then value end as value,
    {% else %}
    value,
    {% endif %}
    cast(sum(count) as bigint) as count, cast(max(total) as bigint) as total, count(*) as merged
from with_totals
where value is not null
group by 1, 2
