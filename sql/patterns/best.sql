{# The top k rows of each group: by count, then length, then the lists named in `ties`. #}
select *
from {{ relation }}
qualify row_number() over (
    partition by grp
    order by count desc, {% for list in ties %}{{ d.size(list) }}{{ ", " if loop.last else " + " }}{% endfor %}{{ ties | join(", ") }}
) <= {{ k }}
