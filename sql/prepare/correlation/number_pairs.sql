{# in: relation, columns, pairs   out: pair, x, y for each row where both are finite #}
{% from "prepare/correlation/macros.sql" import listed, numbers, paired %}
with lists as (
    select xs, xs as ys
    from (select {{ listed("x", columns | length) }} as xs from ({{ numbers(relation, columns) }}))
)
{{ paired("lists", pairs) }}
