{# in: two axes, each a list of a column and maybe what it is sorted `by`; measures, the first
       being the weight
   out: each axis's place and number of members, the keys, and the summed measures, for the cells
        among the `most` heaviest members of each axis #}
{% from "core/values.sql" import present, rank %}
{% macro keys(a) %}{% for _ in axes[a] %}key{{ a }}_{{ loop.index0 }}{{ ", " if not loop.last else "" }}{% endfor %}{% endmacro %}
{% macro in_order(a) %}
{% for key in axes[a] %}
    {% if key.by %}by{{ a }}_{{ loop.index0 }} asc nulls last,{% endif %}
    {{ rank("key" ~ a ~ "_" ~ loop.index0, key.column.members) }} asc nulls last{{ "," if not loop.last else "" }}
{% endfor %}
{% endmacro %}
with renamed as (
    select
    {% for a in (0, 1) %}{% for key in axes[a] %}
        {{ present(key.column, key.column.kind) }} as key{{ a }}_{{ loop.index0 }},
        {% if key.by %}{{ key.by }} as by{{ a }}_{{ loop.index0 }},{% endif %}
    {% endfor %}{% endfor %}
    {% for measure in measures %}
        cast({{ measure }} as double) as value{{ loop.index0 }}{{ "," if not loop.last else "" }}
    {% endfor %}
    from {{ relation }}
),
cells as (
    select {{ keys(0) }}, {{ keys(1) }}
    {% for a in (0, 1) %}{% for key in axes[a] %}{% if key.by %}
        , min(by{{ a }}_{{ loop.index0 }}) as by{{ a }}_{{ loop.index0 }}
    {% endif %}{% endfor %}{% endfor %}
    {% for _ in measures %}, sum(value{{ loop.index0 }}) as sum{{ loop.index0 }}{% endfor %}

    from renamed
    group by {{ keys(0) }}, {{ keys(1) }}
),
weighed as (
    select *, sum(sum0) over (partition by {{ keys(0) }}) as weight0,
        sum(sum0) over (partition by {{ keys(1) }}) as weight1
    from cells
),
ranked as (
    select *
    {% for a in (0, 1) %}
        , dense_rank() over (order by weight{{ a }} desc, {{ in_order(a) }}) as rank{{ a }}
        , dense_rank() over (order by {{ in_order(a) }}) as place{{ a }}
    {% endfor %}
    from weighed
),
sized as (
    select *, max(place0) over () as size0, max(place1) over () as size1 from ranked
)
select place0, place1, size0, size1, {{ keys(0) }}, {{ keys(1) }}
    {% for _ in measures %}, sum{{ loop.index0 }}{% endfor %}

from sized
where rank0 <= {{ most }} and rank1 <= {{ most }}
order by place0, place1
