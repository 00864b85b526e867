{# Numbers the rules' items, the rarest in the data first, so that a path fails early.
   in: dictionary(code, item), counts(item, count)    out: code, item, slot,
   for_offer (false for an absence, and for an attribute of a basket of items) #}
select x.code, x.item, true
    {% for column in attributes %}
    and not (left(x.item, length({{ column.text }}) + 1) = {{ column.text }} || '=')
    {% endfor %}
    {% for item in absent %}
    and x.item <> 'not ' || {{ item }}
    {% endfor %}
    as for_offer,
    cast(row_number() over (order by coalesce(c.count, 0), x.code) as int) as slot
from {{ dictionary }} as x
left join (select item, sum(count) as count from {{ counts }} group by item) as c on c.item = x.item
