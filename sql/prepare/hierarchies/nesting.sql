{# How each level sits within others.
   in: relation, with c0, c1, ...; checks, pairs of a level's number and its possible parents'
   out: child; members, its distinct values; split0, split1, ...: those with several values of
   that parent (the nth possible one); patchy0, ...: those for which it is only sometimes missing #}
{% for child, parents in checks %}
select
    {{ child }} as child,
    {% for _ in parents %}
    count(case when is_split{{ loop.index0 }} then 1 end) as split{{ loop.index0 }},
    count(case when is_patchy{{ loop.index0 }} then 1 end) as patchy{{ loop.index0 }},
    {% endfor %}
    count(*) as members
from (
    select
        {% for parent in parents %}
        min(c{{ parent }}) <> max(c{{ parent }}) as is_split{{ loop.index0 }},
        count(c{{ parent }}) between 1 and count(*) - 1 as is_patchy{{ loop.index0 }},
        {% endfor %}
        c{{ child }}
    from {{ relation }}
    where c{{ child }} is not null
    group by c{{ child }}
) as each_member
{{ "" if loop.last else "union all" }}
{% endfor %}
