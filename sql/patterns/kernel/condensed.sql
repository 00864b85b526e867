{# The closed or maximal sets that are shorter than the length limit.   out: grp, items, count #}
select grp, {{ d.sort("items") }} as items, count
from {{ contenders }}
where {{ d.size("items") }} >= {{ min_length }}
    {% if max_length %}
    and {{ d.size("items") }} < {{ max_length }}
    {% endif %}
