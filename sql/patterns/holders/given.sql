{# The nodes of one level that were asked for.   out: node, grp, items #}
select node, grp, items from {{ nodes }} where given and {{ d.size("items") }} = {{ length }}
