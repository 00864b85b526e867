{# The extensions that stay frequent without their first item. That subsequence is contiguous, so
   it occurs wherever the whole does, under any limit.
   out: parent, step #}
with tails as (
    select node, {{ d.transform(d.series(2, length), "i", "case when i = 2 then " ~ d.at("steps", "i") ~ " % " ~ shift ~ " else " ~ d.at("steps", "i") ~ " end") }} as tail
    from {{ nodes }}
)
select a.node as parent, b.step
from tails as a
join {{ nodes }} as b on {{ d.slice("b.steps", 1, length - 1) }} = a.tail
