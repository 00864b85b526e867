{# Counts the sets whose last step this is.   out: set_id, count #}
{% import "patterns/masks.sql" as mask %}
with ends as (
    select set_id, parent, {{ mask.word("position") }} as word, {{ mask.bit("position") }} as bit
    from {{ moves }}
    where done
)
select {{ d.broadcast("e") }} e.set_id, cast(sum(p.weight) as bigint) as count
from {{ projected }} as p
join ends as e on e.parent = p.node
where {{ mask.has("p", "e", words) }}
group by e.set_id
