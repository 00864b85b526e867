{# Each tuple of the target class as a sentence.
   in: ranked; attributes; label, if there are classes; position   out: rule, count, the weights, position #}
{% macro says(column) %}
coalesce(
    {{ column.wording or column.name.text ~ " || ' is'" }} || ' ' || {{ d.text(column.key, column.kind) }},
    {{ column.name.text }} || ' is missing'
)
{%- endmacro %}
{% macro percent(share) %}
case when {{ share }} < 0.0005 then 'under 0.1' when {{ share }} >= 0.9995 and {{ share }} < 1 then 'over 99.9'
    else {{ d.text("cast(floor(" ~ share ~ " * 1000 + 0.5) / 10 as decimal(4, 1))") }} end || '%'
{%- endmacro %}
select
    'In ' || {{ percent("t_weight") }} || ' of the rows'
    {% if label %}
    || ' where ' || {{ says(label) }}
    {% endif %}
    {% for column in attributes %}
    || {{ "', '" if loop.first else "' and '" }} || {{ says(column) }}
    {% else %}
    || ', no attribute is left to describe them'
    {% endfor %}
    {% if label %}
    || '. In ' || {{ percent("d_weight") }} || ' of all such rows, ' || {{ says(label) }}
    {% endif %}
    || '.' as rule,
    n as count, t_weight, {{ "d_weight, " if label else "" }}position as {{ position }}
from {{ ranked }}
where is_target
