{# in: relation, labels, size   out: the number of values of each column in any few rows #}
select {% for column in labels %}count(distinct l{{ loop.index0 }}) as levels{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

from (
    select {% for column in labels %}{{ column }} as l{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

    from {{ relation }}
    limit {{ size }}
)
