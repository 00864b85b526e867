{# out: slots (items searched in all), width (the most in one group), line_count #}
select count(*) as slots, coalesce(max(position) + 1, 0) as width
from {{ items }}
where not fixed
