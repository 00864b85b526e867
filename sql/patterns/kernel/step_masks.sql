{# Each step with the mask of the steps still to come, and the node that its set starts from.
   out: set_id, start, depth, length, position, m0, ... #}
{% import "patterns/masks.sql" as mask %}
select set_id, start, depth, length, position
    {% for w in range(words) %}
    , coalesce(bit_or({{ mask.bit_in("position", w, words) }}) over later, 0) as m{{ w }}
    {% endfor %}
from (
    {% if numbering %}
    select s.set_id, s.head as start, s.depth - 1 as depth, s.length - 1 as length, n.position
    from {{ steps }} as s
    join {{ numbering }} as n on n.head = s.head and n.slot = s.slot
    {% else %}
    select set_id, grp as start, depth, length, position from {{ steps }}
    {% endif %}
)
window later as (partition by set_id order by depth desc rows between unbounded preceding and 1 preceding)
