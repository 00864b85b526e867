{# Numbers the rules' items, the rarest in the data first, so that a path fails early.
   in: dictionary(code, item), counts(item, count)    out: code, item, slot #}
select x.code, x.item, cast(row_number() over (order by coalesce(c.count, 0), x.code) as int) as slot
from {{ dictionary }} as x
left join (select item, sum(count) as count from {{ counts }} group by item) as c on c.item = x.item
