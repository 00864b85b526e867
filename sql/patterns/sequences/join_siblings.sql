{# The occurrences of the next level's patterns, from those of their parents and parents' siblings.
   `first` says that all have one parent.
   out: seq, parent, node, step, moment #}
{% set same_parent = "" if first else "and b.parent = a.parent" %}
with growing as (select * from {{ extents }} where node in (select parent from {{ nodes }})),
added as (select * from {{ occurrences }} where step in (select step from {{ nodes }} where step < {{ shift }}))
select {{ d.broadcast("n") }} a.seq, n.parent, n.node, n.step, b.moment
from growing as a
join added as b on b.seq = a.seq {{ same_parent }} and b.moment > a.earliest
join {{ nodes }} as n on cast(n.parent as bigint) * {{ 2 * shift }} + n.step = cast(a.node as bigint) * {{ 2 * shift }} + b.step
{% if shared_events %}
union all
select {{ d.broadcast("n") }} a.seq, n.parent, n.node, n.step, b.moment
from {{ occurrences }} as a
join {{ occurrences }} as b on b.seq = a.seq {{ same_parent }} and b.moment = a.moment
join {{ nodes }} as n on n.parent = a.node and n.step = b.step % {{ shift }} + {{ shift }}
where (a.step < {{ shift }}) = (b.step < {{ shift }})
{% endif %}
