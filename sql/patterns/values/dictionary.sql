{# Numbers the items that have a value above 0.   out: code, item #}
select cast(row_number() over (order by item) as int) as code, item
from (select distinct item from {{ valued }} where item is not null and value > 0
    {% if excluded %}
    and item not in (select item from {{ excluded }})
    {% endif %}
)
