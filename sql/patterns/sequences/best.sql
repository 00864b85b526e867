{# The top k patterns or rules. At one length, steps sort as the patterns that they spell. #}
select *
from {{ relation }}
order by count desc, {{ d.size("steps") }}, steps{{ ", cut" if rules else "" }}
limit {{ k }}
