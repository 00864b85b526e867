{# Baskets without the items that the pair count may ignore in them.   out: slots, weight #}
{% from "patterns/kernel/lengths.sql" import length_class %}
with lookup as (
    select {{ d.collect_by("coalesce(c.longest, 0)", "i.slot") }} as longest_of
    from {{ items }} as i
    left join {{ cuts }} as c on c.slot = i.slot
)
select {{ d.filter("slots", "x", d.at("longest_of", "x + 1") ~ " >= length") }} as slots, weight
from (select slots, weight, {{ length_class("slots") }} as length from {{ baskets }}) cross join lookup
