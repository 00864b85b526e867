{# out: at most one row, a name that two different concepts have #}
select name
from (
    {% for level in range(depth + 1) %}
    {{ "union all" if level else "" }}
    select n{{ level }} as name
    from (
        select distinct n{{ level }}{% for i in range(level, depth + 1) if level %}, a{{ i }}{% endfor %}

        from {{ lineages }}
    )
    {% endfor %}
)
where name is not null
group by name
having count(*) > 1
order by name
limit 1
