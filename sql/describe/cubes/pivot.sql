{# A measure laid out by two axes. Place 0 is an axis's total.
   in: blocks, each a view with by_rows and by_columns; stub and header, the numbered axes;
       rows and columns, their levels; measure; headings, pairs of a place and a name; total
   out: the row levels as text, a column for each heading, and __sqlmine_place #}
{% macro matched(axis, levels) %}
{% for level in levels %}{{ "" if loop.first else " and " }}cell.{{ level }} is not distinct from {{ axis }}.__sqlmine_member{{ loop.index0 }}{% endfor %}
{% endmacro %}
with placed as (
    {% for block in blocks %}
    {{ "" if loop.first else "union all" }}
    select
        {{ "stub.__sqlmine_place" if block.by_rows else "0" }} as row_place,
        {{ "header.__sqlmine_place" if block.by_columns else "0" }} as column_place,
        cell.{{ measure }} as amount
    from {{ block.view }} as cell
    {% if block.by_rows %}
    join {{ stub }} as stub on {{ matched("stub", rows) }}
    {% endif %}
    {% if block.by_columns %}
    join {{ header }} as header on {{ matched("header", columns) }}
    {% endif %}
    {% endfor %}
),
spread as (
    select
        row_place
        {% for place, name in headings %}
        , max(case when column_place = {{ place }} then amount end) as amount{{ place }}
        {% endfor %}
    from placed
    group by row_place
)
select
    {% for level in rows %}
    {% if loop.first %}
    case when spread.row_place = 0 then {{ total }} else stub.__sqlmine_label0 end as {{ level }},
    {% else %}
    stub.__sqlmine_label{{ loop.index0 }} as {{ level }},
    {% endif %}
    {% endfor %}
    {% for place, name in headings %}
    spread.amount{{ place }} as {{ name }},
    {% endfor %}
    stub.__sqlmine_place
from spread
left join {{ stub }} as stub on spread.row_place = stub.__sqlmine_place
