{# The nodes to search from, each with the mask of its more frequent siblings.
   out: parent, node, position, m0, m1, ... #}
{% import "patterns/masks.sql" as mask %}
select parent, node, position
    {% for w in range(words) %}
    , bit_or({{ mask.bit_in("position", w, words) }}) over (partition by parent) & {{ mask.below("position", w, words) }} as m{{ w }}
    {% endfor %}
from {{ level }}
where siblings > 0
