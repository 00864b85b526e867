{# out: height (the highest first), longest, generalizations #}
select height, max(length) as longest, sum(generalizations) as generalizations
from {{ scores }}
group by height
order by height desc
