{# Counts the extensions of each pattern by the last item of a pattern with the same parent.
   in:  extents; occurrences, if an event may hold several items; first, if all have one parent
   out: parent, step, count #}
{% set link = "cast(a.node as bigint) * " ~ shift ~ " + b.step" %}
{% set same_parent = "" if first else "and b.parent = a.parent" %}
with later as (
    select {{ d.bounded(link, dense_keys) if dense_keys else link }} as link, count(*) as count
    from {{ extents }} as a
    join {{ extents }} as b on b.seq = a.seq {{ same_parent }} and b.latest > a.earliest
    where b.step < {{ shift }}
    group by 1
)
select cast({{ d.divide_whole("link", shift) }} as int) as parent, cast(link % {{ shift }} as int) as step, count
from later
where count >= {{ least }}
{% if occurrences %}
union all
select a.node, b.step % {{ shift }} + {{ shift }}, count(distinct a.seq)
from {{ occurrences }} as a
join {{ occurrences }} as b on b.seq = a.seq {{ same_parent }} and b.moment = a.moment
where b.step > a.step and (a.step < {{ shift }}) = (b.step < {{ shift }})
group by a.node, b.step
having count(distinct a.seq) >= {{ least }}
{% endif %}
