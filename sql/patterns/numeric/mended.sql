{# Replaces what subtraction left unsure by statistics of the rest itself.
   in:  compared (see against_rest.sql), inside and outside (see summary.sql)    out: as compared #}
select c.node, c.grp, c.items, c.count, c.mean, c.median, c.squares, c.rest,
    coalesce(o.median + o.shift, c.rest_mean) as rest_mean,
    coalesce(o.squares, c.rest_squares) as rest_squares,
    coalesce((i.median - o.median) + (i.shift - o.shift), c.gap) as gap,
    false as unsure
from {{ compared }} as c
join {{ inside }} as i on i.node = c.node
left join {{ outside }} as o on o.node = c.node
