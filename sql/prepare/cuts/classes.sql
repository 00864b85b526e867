{# in: relation, target, limit
   out: label, class_id (from 0), for at most `limit` of the target's values #}
{% from "core/values.sql" import present %}
with labels as (
    select distinct label
    from (select {{ present(target, target.kind) }} as label from {{ relation }})
    where label is not null
    limit {{ limit }}
)
select label, row_number() over (order by label) - 1 as class_id
from labels
