{# Text columns in their types. A value that does not fit stops the statement and names its column.
   in:  rows; columns, each with its spelling and missing texts    out: the same columns #}
{% from "core/reading/macros.sql" import parsed, present %}
select
    {% for column, spelling, missing in columns %}
    {% set text = present("source." ~ column, missing) | trim %}
    {% if spelling %}
    coalesce(
        {{ parsed(text, spelling) }},
        case when {{ text }} is not null then error('misfit in column {{ loop.index0 }}') end
    ) as {{ column }},
    {% else %}
    {{ text }} as {{ column }},
    {% endif %}
    {% endfor %}
from {{ rows }} as source
