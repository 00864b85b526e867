{# The items whose support is above a limit. Repeats are removed only where they could matter.
   in:  lines, sizes(grp, baskets)    out: grp, item #}
with suspects as (
    select c.grp, c.item, s.baskets
    from (select grp, item, sum(weight) as at_most from {{ lines }} group by grp, item) as c
    join {{ sizes }} as s on s.grp = c.grp
    where c.at_most > 0 and cast(c.at_most as double) / nullif(s.baskets, 0) > {{ limit }}
),
held as (
    select distinct l.grp, {% for k in key %}l.{{ k }}, {% endfor %}l.item, l.weight, s.baskets
    from {{ lines }} as l
    join suspects as s on s.grp = l.grp and s.item = l.item
)
select grp, item
from held
group by grp, item, baskets
having cast(sum(weight) as double) / baskets > {{ limit }}
