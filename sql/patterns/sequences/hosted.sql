{# Where one level's patterns end inside longer patterns.
   in:  hosts, nodes, and `before`, this for the level before
   out: host, count (the host's), node, moment #}
select distinct h.host, h.count, n.node, h.moment
{% if before %}
from {{ before }} as b
join {{ nodes }} as n on n.parent = b.node
join {{ hosts }} as h on h.host = b.host and h.code = n.step % {{ shift }}
    and case when n.step < {{ shift }} then h.moment > b.moment else h.moment = b.moment end
{% else %}
from {{ nodes }} as n
join {{ hosts }} as h on h.code = n.step
{% endif %}
where h.host_length > {{ length }}
