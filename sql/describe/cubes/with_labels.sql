{# The members that were seen, and the labels that were not.   in: members; level; labels #}
select {{ d.text(level) }} as {{ level }} from {{ members }}
union
select {{ d.unnest(d.list(labels)) }}
