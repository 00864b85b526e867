{# The frequent items in the tree's order: the highest count first, then by item.
   in:  counts(parent, code, position, count), limits(grp, min_count)    out: grp, code, position, place #}
select *
from (
    select c.parent as grp, c.code, c.position,
        cast(row_number() over (partition by c.parent order by c.count desc, c.code) as int) as place
    from {{ counts }} as c
    join {{ limits }} as l on l.grp = c.parent
    where c.count >= l.min_count
)
{% if top_k %}
where place <= {{ top_k }}
{% endif %}
