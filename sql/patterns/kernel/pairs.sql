{# Counts all pairs by unnesting each basket twice. `head` is the rarer item, `slot` the other.
   The key is one integer. Its remainder changes nothing, but shows the planner its range.
   out: head, slot, count #}
with heads as (
    select {{ d.unnest("slots") }} as head, slots, weight from {{ baskets }}
),
occurrences as (
    select head, cast(head as {{ "int" if keys < 2147483647 else "bigint" }}) * {{ width - 1 }} as base,
        {{ d.unnest("slots") }} as slot, weight
    from heads
),
counted as (
    select (base + slot){{ " % " ~ keys if dense else "" }} as pair,
        {{ "cast(sum(weight) as bigint)" if weighted else "count(*)" }} as count
    from occurrences
    where slot < head
    group by 1
),
decoded as (
    select pair, {{ d.divide_whole("pair", width) }} + 1 as head, count
    from counted
    where count >= {{ least }}
)
select cast(head as int) as head, cast(pair - cast(head as bigint) * {{ width - 1 }} as int) as slot, count
from decoded
