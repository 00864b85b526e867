{# Counts all pairs by unnesting each basket twice. `head` is the rarer item, `slot` the other.
   A pair's key is its place in the triangle of all pairs, or with groups, in a band beside the
   diagonal, so that keys are dense.   in: baskets(slots, weight)    out: head, slot, count #}
{% macro base(head, type) %}
{% if grouped %}cast({{ head }} as {{ type }}) * {{ width - 1 }}
{%- else %}{{ d.shift_right("cast(" ~ head ~ " as " ~ type ~ ") * (" ~ head ~ " - 1)", 1) }}{% endif %}
{% endmacro %}
with heads as (
    select {{ d.unnest("slots") }} as head, slots, weight from {{ baskets }}
),
occurrences as (
    select head, {{ base("head", "int" if keys < 1000000000 else "bigint") }} as base,
        {{ d.unnest("slots") }} as slot, weight
    from heads
),
counted as (
    select {{ d.bounded("base + slot", keys) if dense else "base + slot" }} as pair,
        {{ "cast(sum(weight) as bigint)" if weighted else "count(*)" }} as count
    from occurrences
    where slot < head
    group by 1
),
decoded as (
    select cast(pair as bigint) as pair, count,
        cast({{ d.divide_whole("pair", width) ~ " + 1" if grouped else "floor((1 + sqrt(1 + 8 * cast(pair as double))) / 2)" }} as int) as head
    from counted
    where count >= {{ least }}
)
select head, cast(pair - ({{ base("head", "bigint") }}) as int) as slot, count
from decoded
