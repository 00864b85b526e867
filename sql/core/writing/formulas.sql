{# How much text a spreadsheet would run.
   in:  relation(columns...)    out: one row, with a count for each column #}
{% from "core/writing/macros.sql" import is_formula %}
select
{% for column in columns %}
    count(*) filter (where {{ is_formula(column, formula, numeral) }})
        as formulas_{{ loop.index }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ relation }}
