{# All rows of several relations with the same columns. #}
{% for part in parts %}
{{ "union all " if not loop.first else "" }}select * from {{ part }}
{% endfor %}
