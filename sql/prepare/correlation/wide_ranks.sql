{# Ranks of many complete columns, in one sort.
   in: relation, columns   out: v0, v1, ...: average ranks less their mean #}
{% from "prepare/correlation/macros.sql" import centred_rank, listed, numbers, positions %}
with numbered as (
    select {{ d.row_id() }} as id, {{ listed("x", columns | length) }} as xs from ({{ numbers(relation, columns) }})
),
cells as (
    select {{ d.broadcast("places") }} id, position, {{ d.at("xs", "position + 1") }} as x
    from numbered cross join {{ positions(columns | length) }} as places
),
ranked as (
    select id, position, {{ centred_rank("x", "1", "partition by position") }} as v from cells
),
gathered as (
    select {{ d.collect_by("v", "position") }} as ranks from ranked group by id
)
select {% for column in columns %}{{ d.at("ranks", loop.index) }} as v{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

from gathered
