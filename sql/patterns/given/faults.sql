{# How many of the rules in rows.sql have each fault. #}
select
    {% for side in ["antecedent", "consequent"] %}
    count(*) filter (where coalesce({{ d.size(side) }}, 0) = 0 or {{ d.size(d.filter(side, "x", "x is null")) }} > 0) as {{ side }},
    {% endfor %}
    count(*) filter (where confidence is null) as no_confidence,
    max(case when confidence not between 0 and 1 then confidence end) as bad_confidence
from {{ rules }}
