{# The occurrences of the next level's patterns, from those of their parents and parents' siblings.
   out: seq, parent, node, step, moment #}
with growing as (select * from {{ extents }} where node in (select parent from {{ nodes }})),
added as (select * from {{ occurrences }} where step in (select step from {{ nodes }} where step < {{ shift }}))
select {{ d.broadcast("n") }} a.seq, n.parent, n.node, n.step, b.moment
from growing as a
join added as b on b.seq = a.seq and b.parent = a.parent and b.moment > a.earliest
join {{ nodes }} as n on n.parent = a.node and n.step = b.step
{% if shared_events %}
union all
select {{ d.broadcast("n") }} a.seq, n.parent, n.node, n.step, b.moment
from {{ occurrences }} as a
join {{ occurrences }} as b on b.seq = a.seq and b.parent = a.parent and b.moment = a.moment
join {{ nodes }} as n on n.parent = a.node and n.step = b.step % {{ shift }} + {{ shift }}
where (a.step < {{ shift }}) = (b.step < {{ shift }})
{% endif %}
