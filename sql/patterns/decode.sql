{# Macros that turn codes and group numbers back into the user's values. The row is called r. #}

{% macro lookups(dictionary, labelled) %}
lookup as (
    select {{ d.collect_by("item", "code") }} as item_of{{ ", " ~ d.collect_by("label", "code") ~ " as label_of" if labelled else "" }}
    from {{ dictionary }}
)
{%- endmacro %}

{% macro group_columns(by) %}{% for column in by %}g.g{{ loop.index0 }} as {{ column }}, {% endfor %}{% endmacro %}

{% macro joins(by, groups, lookup=true) %}
{{ "cross join lookup" if lookup else "" }}
{% if by %}
join {{ groups }} as g on g.grp = r.grp
{% endif %}
{% endmacro %}
