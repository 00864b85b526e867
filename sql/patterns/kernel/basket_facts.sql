{# out: grp, baskets, and for lists the longest one and the pairs in all of them #}
select node as grp, cast(sum(weight) as bigint) as baskets
    {% if not words %}
    , max({{ d.size("slots") }}) as longest
    , sum(cast({{ d.size("slots") }} as double) * {{ d.size("slots") }}) / 2 as pairs
    {% endif %}
from {{ baskets }}
group by node
