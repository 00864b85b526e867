{# The baskets that count, with the group as their node.   out: node, grp, the key, weight, v1 #}
select grp as node, grp, {{ key | join(", ") }}, weight, v1 from {{ targets }} where v1 is not null and weight > 0
