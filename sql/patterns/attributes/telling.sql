{# Drops a result when another, the same but for the width of one range, says more: a narrower one
   with the same count or, in an antecedent, a wider one with a higher count and no less confidence.
   in:  results(grp, the sides as sorted codes, count); nested(item, other); dictionary(code, item) #}
with widenings as (
    select a.code as narrow, b.code as wide
    from {{ nested }} as n
    join {{ dictionary }} as a on a.item = n.item
    join {{ dictionary }} as b on b.item = n.other
),
{% for side in sides %}
{% set own = loop.index0 %}
compared{{ own }} as (
    select n.grp,
        {% for other in sides %}
        case when w.count = n.count then w.{{ other }} else n.{{ other }} end as {{ other }}{{ "" if loop.last else "," }}
        {% endfor %}
    from (
        select r.*, {{ d.sort(d.transform("r." ~ side, "c", "case when c = x.narrow then x.wide else c end")) }} as widened
        from (select *, {{ d.unnest(side) }} as held from {{ results }}) as r
        join widenings as x on x.narrow = r.held
    ) as n
    join {{ results }} as w on w.grp = n.grp
        {% for other in sides %}and w.{{ other }} = n.{{ "widened" if loop.index0 == own else other }} {% endfor %}

    where w.count = n.count {{ "or w.confidence >= n.confidence" if own == 0 and sides | length > 1 else "" }}
),
{% endfor %}
dropped as (
    {% for side in sides %}{{ "" if loop.first else " union all " }}select * from compared{{ loop.index0 }}{% endfor %}

)
select r.*
from {{ results }} as r
anti join dropped as x on x.grp = r.grp {% for side in sides %}and x.{{ side }} = r.{{ side }} {% endfor %}
