{# In sorted order, a path shares a prefix with the one before it, and the rest are new nodes.
   in:  paths(grp, path, weight)
   out: the same, and turn (its place in that order), shared, nodes_before #}
with sorted as (
    select *, row_number() over (partition by grp order by path) as turn,
        lag(path) over (partition by grp order by path) as previous
    from {{ paths }}
),
compared as (
    select grp, path, weight, turn,
        {% set differs = d.at("path", "i") ~ " is distinct from " ~ d.at("previous", "i") %}
        {{ d.position(d.transform(d.series(1, d.size("path")), "i", "(" ~ differs ~ ")"), "true") }} - 1 as shared
    from sorted
)
select *,
    cast(coalesce(sum({{ d.size("path") }} - shared) over (
        partition by grp order by turn rows between unbounded preceding and 1 preceding
    ), 0) as bigint) as nodes_before
from compared
