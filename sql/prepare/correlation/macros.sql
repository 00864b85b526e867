{# Macros for working on many columns, or pairs of columns, in one statement. #}
{% from "core/values.sql" import finite %}

{# The rows 0 .. count - 1, as `position`. #}
{% macro positions(count) %}(select {{ d.unnest(d.series(0, count - 1)) }} as position){% endmacro %}

{# The list of prefix0, prefix1, ... #}
{% macro listed(prefix, count) %}
{% set names = [] %}
{% for i in range(count) %}{{ names.append(prefix ~ i) or "" }}{% endfor %}
{{ d.list(names) }}
{%- endmacro %}

{# A relation's columns as x0, x1, ...: doubles, NULL unless finite. #}
{% macro numbers(relation, columns) %}
select {% for column in columns %}{{ finite(column, column.kind) }} as x{{ loop.index0 }}{{ "" if loop.last else ", " }}{% endfor %}

from {{ relation }}
{% endmacro %}

{# One row (pair, x, y) for each row and each of `pairs` (pair, x_place, y_place) that is complete
   in it. `relation` has the lists xs and ys, and the columns in `carried`. #}
{% macro paired(relation, pairs, carried="") %}
select * from (
    select {{ d.broadcast("wanted") }} pair, {{ d.at("xs", "x_place + 1") }} as x, {{ d.at("ys", "y_place + 1") }} as y{{ carried }}
    from {{ relation }} cross join {{ pairs }} as wanted
)
where x is not null and y is not null
{% endmacro %}

{# A value's place from 0 to 1 between two bounds. Halving keeps the widest range finite. #}
{% macro scaled(value, low, high) %}
coalesce(({{ value }} / 2 - {{ low }} / 2) / nullif({{ high }} / 2 - {{ low }} / 2, 0), 0)
{%- endmacro %}

{# The average rank of `value`, less the mean of all ranks, where each row stands for `weight` rows. #}
{% macro centred_rank(value, weight, partition) %}
(sum({{ weight }}) over ({{ partition }} order by {{ value }})
 - (sum({{ weight }}) over ({{ partition }}, {{ value }}) + sum({{ weight }}) over ({{ partition }})) / 2)
{%- endmacro %}
