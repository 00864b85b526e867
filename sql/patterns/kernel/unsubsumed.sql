{# The contenders that no other holds: none at all if maximal, else none with the same count.
   out: grp, items, count #}
with holders as (
    select set_id, grp, count, signature, {{ d.size("items") }} as length, {{ d.unnest("items") }} as item
    from {{ contenders }}
),
suspected as (
    select c.set_id, h.set_id as holder
    from (select set_id, grp, count, signature, pivot_item, {{ d.size("items") }} as length from {{ contenders }}) as c
    join holders as h on h.grp = c.grp and h.item = c.pivot_item {{ "" if maximal else "and h.count = c.count" }}
    where h.length > c.length and (h.signature & c.signature) = c.signature
),
subsumed as (
    select s.set_id
    from suspected as s
    {% if not exact_signatures %}
    join {{ contenders }} as c on c.set_id = s.set_id
    join {{ contenders }} as h on h.set_id = s.holder
    where {{ d.contains_all("h.items", "c.items") }}
    {% endif %}
)
select c.grp, {{ d.sort("c.items") }} as items, c.count
from {{ contenders }} as c
anti join subsumed as s on s.set_id = c.set_id
where {{ d.size("c.items") }} between {{ min_length }} and {{ max_length - 1 if max_length else 1000000000 }}
