{# Numbered items, with the codes of another dictionary. #}
select i.grp, i.item, i.count, i.fixed, x.code, i.slot, i.position
from {{ items }} as i
join {{ dictionary }} as x on x.item = i.item
