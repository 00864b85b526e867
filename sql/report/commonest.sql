{# The commonest values of each column.
   in:  relation, columns, most (values to a column), name, position, magnitude
   out: name, value, count, share (of the rows that have a value), position (of the column),
        magnitude (the value, if it is a number) #}
{% from "core/values.sql" import present %}
with renamed as (
    select
    {% for column in columns %}
        {{ d.text(present(column, column.kind)) }} as v{{ loop.index }},
    {% endfor %}
        {{ d.unnest(d.series(1, columns | length)) }} as {{ position }}
    from {{ relation }}
),
stacked as (
    select
        {{ position }} as place,
        case {{ position }}
        {% for column in columns %}
            when {{ loop.index }} then v{{ loop.index }}
        {% endfor %}
        end as label
    from renamed
),
counted as (
    select place, label, count(*) as n from stacked where label is not null group by place, label
),
ranked as (
    select
        place, label, n,
        cast(n as double) / (sum(n) over (partition by place)) as share,
        row_number() over (partition by place order by n desc, label) as standing
    from counted
)
select
    case place
    {% for column in columns %}
        when {{ loop.index }} then {{ column.text }}
    {% endfor %}
    end as {{ name }},
    case place
    {% for column in columns %}
        when {{ loop.index }} then {% if column.kind in ("integer", "decimal", "float") %}cast(label as double){% else %}0.0{% endif %}

    {% endfor %}
    end as {{ magnitude }},
    label as value, n as count, share, place as {{ position }}
from ranked
where standing <= {{ most }}
