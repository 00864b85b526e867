{# The parents that are frequent together with all their children, if none of those is
   `contested`.
   in:  projected (the parents' baskets), level (the children)    out: depth, parent, grp, count, items #}
{% import "patterns/masks.sql" as mask %}
with whole as (
    select parent, grp, {{ mask.gather("position", words) }}, {{ d.collect("code") }} as codes, min(node) as child,
        min(count) as rarest
    from {{ level }}
    where siblings > 0
    {% if contested %}
        and parent not in (select parent from {{ contested }})
    {% endif %}
    group by parent, grp
),
counted as (
    select {{ d.broadcast("w") }} w.parent, cast(sum(p.weight) as bigint) as count
    from {{ projected }} as p
    join whole as w on w.parent = p.node
    where {% for w in range(words) %}(p.m{{ w }} & w.m{{ w }}) = w.m{{ w }}{{ "" if loop.last else " and " }}{% endfor %}

    group by w.parent
),
united as (
    select n.depth, w.parent, w.grp, c.count,
        {{ d.concat(d.filter("n.prefix", "x", "x <> n.code"), "w.codes", "n.extras") }} as items
    from counted as c
    join whole as w on w.parent = c.parent
    join {{ level }} as n on n.node = w.child
    {# A closed set that stands in for no child would be found a second time by the search. #}
    where {{ "c.count >= n.min_count" if maximal else "c.count = w.rarest" }}
)
select * from united
{% if max_length %}
where {{ d.size("items") }} < {{ max_length }}
{% endif %}
