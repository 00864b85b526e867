{# in:  spans(attribute, item, low, high)    out: item (a bin), cover (itself, or a range over it) #}
select a.item, b.item as cover
from {{ spans }} as a
join {{ spans }} as b on b.attribute = a.attribute
where a.low = a.high and a.low between b.low and b.high
