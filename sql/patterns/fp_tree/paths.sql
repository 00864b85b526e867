{# Each distinct basket as the rising places of its frequent items.
   in:  baskets (see kernel/baskets.sql), ranks    out: grp, path, weight #}
{% import "patterns/masks.sql" as mask %}
with numbered as (
    select {{ d.row_id() }} as basket, * from {{ baskets }} where weight > 0
),
held as (
    select {{ d.broadcast("i") }} i.grp, b.basket, b.weight, i.place
    {% if words %}
    from numbered as b
    join (select grp, place, {{ mask.word("position") }} as word, {{ mask.bit("position") }} as bit from {{ ranks }}) as i
        on i.grp = b.node
    where {{ mask.has("b", "i", words) }}
    {% else %}
    from (select basket, weight, {{ d.unnest("slots") }} as slot from numbered) as b
    join {{ ranks }} as i on i.position = b.slot
    {% endif %}
),
gathered as (
    select grp, {{ d.sort(d.collect("place")) }} as path, weight from held group by grp, basket, weight
)
select grp, path, cast(sum(weight) as bigint) as weight
from gathered
group by grp, path
