{# The nodes to search from, each with the mask of its more frequent siblings.
   out: parent, node, position, m0, m1, ... #}
{% import "patterns/masks.sql" as mask %}
select parent, node, position
    {% for w in range(words) %}
    , bit_or({{ mask.bit_in("position", w, words) }}) over before as m{{ w }}
    {% endfor %}
from {{ level }}
where not perfect
window before as (partition by parent order by position rows between unbounded preceding and 1 preceding)
