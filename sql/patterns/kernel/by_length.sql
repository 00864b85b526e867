{# The baskets that are `longer` than their group's limit, or the others.   in: cuts(grp, longest) #}
select {{ d.broadcast("c") }} b.*
from {{ baskets }} as b
join {{ cuts }} as c on c.grp = b.node
where {{ d.size("b.slots") }} {{ ">" if longer else "<=" }} c.longest
