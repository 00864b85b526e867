{# The facts, with the columns of the tables around them. NaN, like NULL, matches nothing.
   in: tables, the facts first, each with relation, columns (pairs of a column and its alias)
       and on (pairs of aliases); outputs, pairs of an alias and its name #}
select
    {% for alias, name in outputs %}
    {{ alias }} as {{ name }}{{ "" if loop.last else "," }}
    {% endfor %}
{% for table in tables %}
{% set keys = table.on | map("last") | list %}
{{ "from" if loop.first else "left join" }} (
    select
        {% for column, alias in table.columns %}
        {{ column }} as {{ alias }}{{ "" if loop.last else "," }}
        {% endfor %}
    from {{ table.relation }}
    {% for column, alias in table.columns if alias in keys and column.kind == "float" %}
    {{ "where" if loop.first else "and" }} not isnan({{ column }})
    {% endfor %}
) as t{{ loop.index0 }}
{% for left, right in table.on %}
    {{ "on" if loop.first else "and" }} {{ left }} = {{ right }}
{% endfor %}
{% endfor %}
