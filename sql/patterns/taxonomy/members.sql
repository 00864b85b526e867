{# What each item stands for: itself and its ancestors.   out: item, name, level #}
{% for level in range(depth + 1) %}
{{ "union" if level else "" }}
select item, n{{ level }} as name, {{ level }} as level from {{ lineages }} where n{{ level }} is not null
{% endfor %}
