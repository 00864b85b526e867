{# The first item that begins with one of these texts. #}
select min(item) as item
from {{ dictionary }}
where {% for start in starts %}{{ "" if loop.first else " or " }}left(item, length({{ start }})) = {{ start }}{% endfor %}

