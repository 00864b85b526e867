{# A table as flat cells, for CSV and xlsx.
   in:  cells: for each column, its header and whether it is nested, is text, is to be guarded
   out: the same rows, with nested values as JSON and an apostrophe before each formula #}
{% from "core/writing/macros.sql" import is_formula %}
select
{% for cell in cells %}
    {% if cell.nested %}
    {{ d.text("to_json(" ~ cell.column ~ ")") }}
    {% elif cell.guarded %}
    case when {{ is_formula(cell.column, formula, numeral) }} then {{ apostrophe }} else '' end
        || {{ d.text(cell.column) }}
    {% elif cell.text %}
    {{ d.text(cell.column) }}
    {% else %}
    {{ cell.column }}
    {% endif %}
    as {{ cell.header }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ relation }}
