{# Joins confident siblings into a consequent one item longer. Confidence only falls as the
   consequent grows, so no other split can pass.   out: as first_splits #}
select a.split_id as parent, a.grp, a.count, a.forced,
    {{ d.filter("a.antecedent", "x", "x <> b.moved") }} as antecedent,
    {{ d.concat("a.consequent", d.list(["b.moved"])) }} as consequent, b.moved
from {{ splits }} as a
join {{ splits }} as b on b.parent = a.parent and b.moved > a.moved
where {{ d.size("a.antecedent") }} > 1
