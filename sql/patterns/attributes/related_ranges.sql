{# Pairs of spans of one column that overlap or, if `nested`, in which `other` takes in `item`.
   in:  spans(attribute, item, low, high)    out: item, other #}
select a.item, b.item as other
from {{ spans }} as a
join {{ spans }} as b on b.attribute = a.attribute and b.item <> a.item
where {{ "b.low <= a.low and a.high <= b.high" if nested else "b.low <= a.high and a.low <= b.high" }}
