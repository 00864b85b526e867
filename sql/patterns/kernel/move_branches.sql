{# out: parent, node, position, m0, ... (all items that the sets under the node still need) #}
select parent, node, position{% for w in range(words) %}, bit_or(m{{ w }}) as m{{ w }}{% endfor %}

from {{ moves }}
group by parent, node, position
