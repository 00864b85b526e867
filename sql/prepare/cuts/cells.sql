{# A cell is a run of neighbouring values that no cut may part: one value, or one fine bin.
   in: counts(slot, x, n, k0, ...), classes, coarse (the columns to pre-bin: slot, prebins, span),
       equal_width (else equal depth)
   out: slot, low, high, n, k0, ... #}
{% set tallies %}n{% for k in range(classes) %}, k{{ k }}{% endfor %}{% endset %}
{% set coarse_slots = coarse | map(attribute="slot") | join(", ") %}
{% if coarse %}
with placed as (
    select slot, x, {{ tallies }},
        {% if equal_width %}
        case slot
            {% for c in coarse %}
            when {{ c.slot }} then least({{ c.prebins - 1 }}, floor(
                (x * {{ c.span.shrink }} - {{ c.span.start }}) / {{ c.span.width }} * {{ c.prebins }}))
            {% endfor %}
        end as fine_bin
        {% else %}
        {% set below = "sum(n) over (partition by slot order by x rows unbounded preceding) - n" %}
        {% set prebins %}case slot {% for c in coarse %}when {{ c.slot }} then {{ c.prebins }} {% endfor %}end{% endset %}
        {{ d.divide_whole("cast(" ~ below ~ " as bigint) * " ~ prebins, "cast(sum(n) over (partition by slot) as bigint)") }} as fine_bin
        {% endif %}
    from {{ counts }}
    where slot in ({{ coarse_slots }})
)
select slot, min(x) as low, max(x) as high, cast(sum(n) as bigint) as n
    {% for k in range(classes) %}, cast(sum(k{{ k }}) as bigint) as k{{ k }}{% endfor %}

from placed
group by slot, fine_bin
union all
{% endif %}
select slot, x as low, x as high, {{ tallies }}
from {{ counts }}
{% if coarse %}where slot not in ({{ coarse_slots }}){% endif %}
