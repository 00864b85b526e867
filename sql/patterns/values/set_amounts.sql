{# in:  sets(grp, items, ...), amounts (see item_amounts.sql)    out: the sets, with amount #}
select s.*, a.amount
from {{ sets }} as s
join (select grp, items, sum(amount) as amount from {{ amounts }} group by grp, items) as a
    on a.grp = s.grp and a.items = s.items
