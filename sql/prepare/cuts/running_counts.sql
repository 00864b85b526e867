{# in: cells(slot, low, high, n, k0, ...), classes
   out: slot, high, next_low, and the rows up to and including the cell: n, k0, ... #}
{% set in_order = "partition by slot order by low" %}
select
    slot, high,
    lead(low) over ({{ in_order }}) as next_low,
    {% for k in range(classes) %}
    cast(sum(k{{ k }}) over ({{ in_order }} rows unbounded preceding) as bigint) as k{{ k }},
    {% endfor %}
    cast(sum(n) over ({{ in_order }} rows unbounded preceding) as bigint) as n
from {{ cells }} as cells
