{# The edges into one level of a prefix tree. The parent of a single item is its group.
   in:  nodes(node, grp, items)    out: node, parent, code #}
select n.node, {{ "p.node" if length > 1 else "cast(n.grp as bigint)" }} as parent, {{ d.at("n.items", length) }} as code
from {{ nodes }} as n
{% if length > 1 %}
join {{ nodes }} as p on p.grp = n.grp and p.items = {{ d.slice("n.items", 1, length - 1) }}
{% endif %}
where {{ d.size("n.items") }} = {{ length }}
