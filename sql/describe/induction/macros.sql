{# A level's member, as the columns to group by: its value and the higher columns that tell
   namesakes apart. All missing values are one member. #}
{% macro member(level) %}
{{ level.key }}{% for higher in level.path %}, case when {{ level.key }} is not null then {{ higher }} end{% endfor %}
{% endmacro %}

{% macro members(levels) %}
{% for level in levels %}{{ member(level) }}{{ "" if loop.last else ", " }}{% endfor %}
{% endmacro %}
