{# Each item of the data with each of its lines of ancestors, or with none. An ancestor is written
   in full if the taxonomy has its value under different parents, and marked if an item has its name.
   in:  items(item, name), paths(item, a1, ...), levels (their names)
   out: item, n0 (its name), a1, n1, a2, n2, ... (each ancestor's value and name) #}
{% set numbers = range(1, levels | length + 1) %}
with short as (
    select *{% for i in numbers %}, {{ levels[i - 1] }} || '=' || a{{ i }} as s{{ i }}{% endfor %}

    from {{ paths }}
    where item is not null
),
placed as (
    select *
        {% for i in numbers %}
        , {% if loop.last %}''{% else %}concat_ws(', '{% for j in numbers if j > i %}, s{{ j }}{% endfor %}){% endif %} as above{{ i }}
        {% endfor %}
    from short
),
named as (
    select item
        {% for i in numbers %}
        , a{{ i }}, s{{ i }} || case
            when above{{ i }} <> ''
                and min(above{{ i }}) over (partition by a{{ i }}) <> max(above{{ i }}) over (partition by a{{ i }})
            then ' (' || above{{ i }} || ')' else '' end as n{{ i }}
        {% endfor %}
    from placed
    where coalesce({% for i in numbers %}a{{ i }}, {% endfor %}null) is not null
),
{# Text files are read without the spaces around values, so they cannot list an item that has any. #}
sought as (
    select i.item, i.name, coalesce(listed.name, trim(i.name)) as spelling
    from {{ items }} as i
    left join (select distinct {{ d.text("item", type.kind) }} as name from {{ paths }}) as listed on listed.name = i.name
)
select i.item, i.name as n0
    {% for i in numbers %}
    , p.a{{ i }}, p.n{{ i }} || case when twin{{ i }}.name is null then '' else ' (ancestor)' end as n{{ i }}
    {% endfor %}
from sought as i
left join named as p on {{ "p.item = i.item" if as_numbers else d.text("p.item", type.kind) ~ " = i.spelling" }}
{% for i in numbers %}
left join {{ items }} as twin{{ i }} on twin{{ i }}.name = p.n{{ i }}
{% endfor %}
