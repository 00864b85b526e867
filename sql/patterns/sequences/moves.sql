{# Every way to extend an occurrence by one item within the limits.
   in:  occurrences(seq, node, step, moment, began), items, and candidates(parent, step) if known
   out: seq, parent, step, moment, began #}
with moves as (
    select a.seq, a.node as parent, b.step, b.moment, a.began
    from {{ occurrences }} as a
    join {{ items }} as b on b.seq = a.seq and b.moment > a.moment
    where true
        {% if limits.min_gap is not none %} and b.moment - a.moment >= {{ limits.min_gap }}{% endif %}
        {% if limits.max_gap is not none %} and b.moment - a.moment <= {{ limits.max_gap }}{% endif %}
        {% if limits.max_span is not none %} and b.moment - a.began <= {{ limits.max_span }}{% endif %}

    {% if shared_events %}
    union all
    select a.seq, a.node, b.step + {{ shift }}, b.moment, a.began
    from {{ occurrences }} as a
    join {{ items }} as b on b.seq = a.seq and b.moment = a.moment
    where b.step > a.step % {{ shift }}
    {% endif %}
)
select m.*
from moves as m
{% if candidates %}
join {{ candidates }} as c on c.parent = m.parent and c.step = m.step
{% endif %}
