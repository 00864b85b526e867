{# Each set with one item moved to the consequent.
   out: parent, grp, count, forced, antecedent, consequent, moved #}
select set_id as parent, grp, count, forced,
    {{ d.filter("items", "x", "x <> moved") }} as antecedent, {{ d.list(["moved"]) }} as consequent, moved
from (select set_id, grp, count, forced, items, {{ d.unnest("movable") }} as moved from {{ sets }})
