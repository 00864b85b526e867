{# What can stand for an item in an ancestor rule: itself, or an ancestor.   out: code, choice #}
select code, code as choice from {{ dictionary }}
union all
select a.code, b.code as choice
from {{ ancestry }} as x
join {{ dictionary }} as a on a.item = x.item
join {{ dictionary }} as b on b.item = x.other
