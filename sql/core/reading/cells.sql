{# Cells without the spaces around them, in rows that hold something.
   in:  rows(c0, c1, ...); names, pairs of a position and its name    out: the named columns #}
with trimmed as (
    select
        {% for i in range(width) %}
        case
            when c{{ i }} >= '!' and c{{ i }} < chr(127) and not ends_with(c{{ i }}, ' ')
                and not ends_with(c{{ i }}, chr(9)) and not ends_with(c{{ i }}, chr(160))
            then c{{ i }}  {# most cells, for which trim would be the slowest step of the read #}

            else nullif(trim(c{{ i }}, ' ' || chr(9) || chr(160)), '')
        end as t{{ i }},
        {% endfor %}
    from {{ rows }}
)
select {% for i, name in names %}t{{ i }} as {{ name }}, {% endfor %}

from trimmed
{% if width > 1 %}
where coalesce({% for i in range(width) %}t{{ i }}, {% endfor %}null) is not null
{% endif %}
