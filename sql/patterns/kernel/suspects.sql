{# Pairs of contenders of which the second may hold the first, and if closed has the same count.
   `quick` tries only the longest possible holder of each, which already removes most.
   in: contenders (see contenders.sql)    out: set_id, holder #}
with holders as (
    select *
    from (
        select set_id, grp, count, signature, {{ d.size("items") }} as length, {{ d.unnest("items") }} as item
        from {{ contenders }}
    )
    {% if quick %}
    qualify row_number() over (partition by grp, item{{ "" if maximal else ", count" }} order by length desc) = 1
    {% endif %}
)
select c.set_id, {{ "min(h.set_id)" if exact_signatures else "h.set_id" }} as holder
from (select set_id, grp, count, signature, pivot_item, {{ d.size("items") }} as length from {{ contenders }}) as c
join holders as h on h.grp = c.grp and h.item = c.pivot_item {{ "" if maximal else "and h.count = c.count" }}
where h.length > c.length and (h.signature & c.signature) = c.signature
{{ "group by c.set_id" if exact_signatures else "" }}
