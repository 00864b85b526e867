{# How often each item is in baskets of each length. Lengths past 64 go in steps, rounded up.
   in: baskets(slots, weight)    out: slot, length, count, occurrences #}
{% from "patterns/kernel/lengths.sql" import length_class %}
select slot, length, cast({{ "sum(weight)" if weighted else "count(*)" }} as bigint) as count, count(*) as occurrences
from (select {{ d.unnest("slots") }} as slot, {{ length_class("slots") }} as length, weight from {{ baskets }})
group by slot, length
