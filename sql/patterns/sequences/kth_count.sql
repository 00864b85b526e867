{# out: count, the k-th highest, or no row if there are fewer #}
select min(count) as count
from (
    select count
    from ({% for part in parts %}select count from {{ part }}{{ "" if loop.last else " union all " }}{% endfor %}) as counts
    order by count desc
    limit {{ k }}
) as highest
having count(*) = {{ k }}
