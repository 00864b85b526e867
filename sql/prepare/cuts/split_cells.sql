{# Divides ranges of values into parts of equal width.
   in: counts(slot, x, n), slots, steps, ranges(id, slot, low, high, parts, shrink, start, width)
   out: id, low, high, n, and total_steps: the sum of the values' places in their range, from 0 to
        `steps`. They are whole numbers, so the order of adding cannot change the sum. #}
with placed as (
    select {{ d.broadcast("r") }} r.id, r.parts, c.x, c.n, (c.x * r.shrink - r.start) / r.width as share
    from {{ counts }} as c
    join {{ ranges }} as r on r.slot = c.slot and c.x between r.low and r.high
    where c.slot in ({{ slots | join(", ") }})
)
select id, min(x) as low, max(x) as high, cast(sum(n) as bigint) as n,
    sum(cast(cast(floor(share * {{ steps }}) as bigint) as decimal(19, 0)) * cast(n as decimal(18, 0))) as total_steps
from placed
group by id, least(floor(share * parts), parts - 1)
