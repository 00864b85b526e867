{# The number of facts in a group.   in: partial, the counts of finer cells, or none #}
{% if partial %}cast(sum({{ partial }}) as bigint){% else %}count(*){% endif %}
