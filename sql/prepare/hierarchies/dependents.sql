{# Which other columns the given ones fix.
   in: relation; given and others, expressions   out: varies0, varies1, ... for the others #}
with renamed as (
    select
        {% for value in given %}{{ value }} as g{{ loop.index0 }}, {% endfor %}
        {% for value in others %}{{ value }} as o{{ loop.index0 }}{{ "" if loop.last else "," }} {% endfor %}

    from {{ relation }}
),
each_member as (
    select
        {% for _ in others %}
        min(o{{ loop.index0 }}) <> max(o{{ loop.index0 }}) as differs{{ loop.index0 }}{{ "" if loop.last else "," }}
        {% endfor %}
    from renamed
    where {% for _ in given %}g{{ loop.index0 }} is not null{{ "" if loop.last else " or " }}{% endfor %}

    group by {% for _ in given %}g{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

)
select
    {% for _ in others %}
    count(case when differs{{ loop.index0 }} then 1 end) as varies{{ loop.index0 }}{{ "" if loop.last else "," }}
    {% endfor %}
from each_member
