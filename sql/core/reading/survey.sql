{# Which spellings the texts of each column fit.
   in:  rows; columns; spellings; missing; limit, to look at the first rows only
   out: position (in columns), fits (a bit for each spelling), count, example #}
{% from "core/reading/macros.sql" import parsed, present %}
with cells as (
    select unnest(range({{ columns | length }})) as position, unnest(texts) as text
    from (
        select {{ d.list(columns) }} as texts
        from {{ rows }}
        {% if limit %}
        limit {{ limit }}
        {% endif %}
    )
),
texts as (
    select position, {{ present("text", missing) }} as cell, count(*) as uses
    from cells
    group by all
)
select
    position,
    {% for spelling in spellings %}
    {{ "+" if not loop.first else "" }} if({{ parsed("cell", spelling) }} is null, 0, {{ 2 ** loop.index0 }})
    {% endfor %}
    as fits,
    cast(sum(uses) as bigint) as count,
    min(cell) as example
from texts
group by position, fits, cell is null
order by position, count desc, example
