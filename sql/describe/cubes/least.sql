{# A sort key, for a group.   in: key   out: one aggregate #}
min({{ key }})
