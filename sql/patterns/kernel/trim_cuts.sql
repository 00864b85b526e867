{# For each item, the longest baskets in which the pair count may ignore it. What it ignores stays
   under the threshold, so every frequent pair is still seen somewhere. `only_long` ignores as much
   as that allows, of the baskets longer than it; otherwise half, which leaves fewer false pairs.
   out: slot, min_count, longest (the last length that still counts), ignored #}
with running as (
    select h.slot, h.length, h.count, l.min_count,
        sum(h.count) over (partition by h.slot order by h.length desc)
            {{ "< l.min_count and h.length > " ~ only_long if only_long else "<= l.min_count / 2" }} as ignored
    from {{ item_lengths }} as h
    join {{ items }} as i on i.slot = h.slot
    join {{ limits }} as l on l.grp = i.grp
)
select slot, min_count, coalesce(max(length) filter (where not ignored), 0) as longest,
    cast(coalesce(sum(count) filter (where ignored), 0) as bigint) as ignored
from running
group by slot, min_count
