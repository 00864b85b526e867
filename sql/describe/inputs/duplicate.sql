{# The first key that a joined table holds twice, if any.
   in: relation, columns; facts (k0, k1, ...), to keep to the keys that they use, or none
   out: k0, k1, ..., copies #}
{% import "core/values.sql" as values %}
{% set keys %}{% for _ in columns %}k{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}{% endset %}
with keyed as (
    select
        {% for column in columns %}
        {{ values.present(column, column.kind) }} as k{{ loop.index0 }}{{ "" if loop.last else "," }}
        {% endfor %}
    from {{ relation }}
),
repeated as (
    select {{ keys }}, count(*) as copies
    from keyed
    {% for _ in columns %}
    {{ "where" if loop.first else "and" }} k{{ loop.index0 }} is not null
    {% endfor %}
    group by {{ keys }}
    having count(*) > 1
)
select {{ keys }}, copies
from repeated
{% if facts %}
semi join {{ facts }} as facts using ({{ keys }})
{% endif %}
order by {{ keys }}
limit 1
