{# Families with the range of extras that each may take, to stay within the lengths.
   in:  nodes(grp, count, prefix, extras); cuts(grp, min_count, length), if sets that only just
        reach the threshold are wanted up to a shorter length
   out: grp, count, prefix, extras, fewest, most #}
select * from (
    select n.grp, n.count, n.prefix, n.extras,
        greatest({{ min_length }} - {{ d.size("n.prefix") }}, 0) as fewest,
        least(
            {{ d.size("n.extras") }}, {{ max_length or 1000000000 }} - {{ d.size("n.prefix") }}
            {% if cuts %}
            , case when n.count = c.min_count then c.length - {{ d.size("n.prefix") }} end
            {% endif %}
        ) as most
    from {{ nodes }} as n
    {% if cuts %}
    left join {{ cuts }} as c on c.grp = n.grp
    {% endif %}
)
where fewest <= most
