{# Each basket once, without repeats. With `words`, as masks, equal ones merged; else as lists.
   out: node (the group), m0, m1, ..., weight    or    node, slots, weight #}
{% import "patterns/masks.sql" as mask %}
with known as (
    select grp, item,
        {% for w in range(words) %}
        {{ mask.bit_in("position", w, words) }} as m{{ w }},
        {% endfor %}
        cast(slot as {{ "smallint" if slots < 32768 else "int" }}) as slot
    from {{ items }}
    where not fixed
),
gathered as (
    select {{ d.broadcast("i") }} {{ "l.grp" if grouped else 0 }} as node,
        {% for w in range(words) %}
        coalesce(bit_or(i.m{{ w }}), 0) as m{{ w }},
        {% else %}
        {{ d.collect("i.slot") }} filter (where i.slot is not null) as slots,
        {% endfor %}
        {{ "max(l.weight)" if weighted else 1 }} as weight
    from {{ lines }} as l
    left join known as i on i.item = l.item {{ "and i.grp = l.grp" if grouped else "" }}
    {% if middle is not none %}
    where l.k0 {{ ">" if part else "<=" }} {{ middle }}
    {% elif parts > 1 %}
    where {{ d.hash_part(key, parts) }} = {{ part }}
    {% endif %}
    group by {{ "l.grp, " if grouped else "" }}{{ key | join(", ") }}
)
{% if words %}
select node, {{ mask.columns(words) }}, cast(sum(weight) as bigint) as weight
from gathered
group by node, {{ mask.columns(words) }}
{% else %}
select node, {{ d.without_repeats("slots") }} as slots, weight
from gathered
{% endif %}
