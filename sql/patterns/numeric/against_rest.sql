{# Each set against the rest of its group, whose statistics come by subtraction. `unsure` marks
   where that cancels too many digits: the set then accounts for nearly all of the variance.
   in:  nodes(node, grp, items), inside and whole (see summary.sql; the nodes of whole are groups)
   out: node, grp, items, count, mean, median, squares, rest, rest_mean, rest_squares, gap, unsure #}
with paired as (
    select n.node, n.grp, n.items, i.count, i.median + i.shift as mean, i.median, i.squares,
        w.count - i.count as rest, w.count as baskets, w.squares as all_squares,
        w.median + w.shift as all_mean, (i.median - w.median) + (i.shift - w.shift) as above_all
    from {{ nodes }} as n
    join {{ inside }} as i on i.node = n.node
    join {{ whole }} as w on w.node = n.grp
),
subtracted as (
    select *, above_all * baskets / nullif(rest, 0) as gap,
        all_squares - squares - above_all * above_all * count * baskets / nullif(rest, 0) as rest_squares
    from paired
)
select node, grp, items, count, mean, median, squares, rest,
    all_mean - above_all * count / nullif(rest, 0) as rest_mean, rest_squares, gap,
    rest > 0 and rest_squares < all_squares / 10000 as unsure
from subtracted
