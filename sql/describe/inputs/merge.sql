{# One part of a measure, from the same part of finer cells.
   in: function, a record with one true flag; value; needs; whole; scale   out: one aggregate

   Cells have counts n and means m, which lie d from the plain average of the means. The squares
   between cells are sum(n d^2) - sum(n d)^2 / sum(n). Covariances give both sums in one pass
   and square no m, so a large offset does not swamp them. #}
{% import "describe/inputs/totals.sql" as totals %}
{% macro weighted_distance(weight, m) %}(covar_pop({{ weight }}, {{ m }}) * count({{ m }})){% endmacro %}
{% if function.count %}
coalesce({{ totals.total(value, true, none) }}, 0)
{% elif function.sum %}
{{ totals.total(value, whole, scale) }}
{% elif function.min %}
min({{ value }})
{% elif function.max %}
max({{ value }})
{% elif function.mean %}
({{ d.careful_mean(value) }} + {{ weighted_distance(needs[0], value) }} / nullif(sum({{ needs[0] }}), 0))
{% elif function.squares %}
{% set n, m = needs %}
(sum({{ value }}) + greatest(
    {{ weighted_distance(n ~ " * " ~ m, m) }}
    - {{ d.careful_mean(m) }} * {{ weighted_distance(n, m) }}
    - power({{ weighted_distance(n, m) }}, 2) / nullif(sum({{ n }}), 0),
    0))
{% endif %}
