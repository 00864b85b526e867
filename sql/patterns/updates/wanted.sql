{# The frequent sets of a kind that hold every required item.
   in: sets(grp, items, count), all that are frequent; required(item)    out: grp, items, count #}
{% from "patterns/updates/subsets.sql" import without %}
with members as (
    select items, count, {{ d.unnest("items") }} as code from {{ sets }}
),
absorbed as (
    select {{ without("items", "code") }} as items, count from members
)
select s.grp, s.items, s.count
from {{ sets }} as s
{% if condensed %}
anti join absorbed as a on a.items = s.items {{ "and a.count = s.count" if closed else "" }}
{% endif %}
{% if required %}
semi join (
    select m.items
    from members as m
    join {{ dictionary }} as x on x.code = m.code
    where x.item in (select item from {{ required }})
    group by m.items
    having count(*) = (select count(distinct item) from {{ required }})
) as r on r.items = s.items
{% endif %}
where {{ d.size("s.items") }} >= {{ min_length }}
