{# The items, and labels, that each stretch of a mask's bits stands for. Code 1 is the highest bit.
   in: dictionary(code, item)    out: stretch (0 is lowest), bits, items, labels #}
{% import "patterns/decode.sql" as decode %}
with {{ decode.lookups(dictionary, labelled) }},
patterns as (
    select stretch, {{ d.unnest(d.series(0, 2 ** width - 1)) }} as bits
    from (select {{ d.unnest(d.series(0, stretches - 1)) }} as stretch)
),
coded as (
    select cast(stretch as int) as stretch, cast(bits as bigint) as bits,
        {% set held = d.filter(d.series(1, width), "i", "(" ~ d.shift_right("bits", width ~ " - i") ~ " & 1) = 1") %}
        {{ d.filter(d.transform(held, "j", codes ~ " - (stretch + 1) * " ~ width ~ " + j"), "code", "code > 0") }} as codes
    from patterns
)
select stretch, bits, {{ d.pick("item_of", "codes") }} as items{{ ", " ~ d.pick("label_of", "codes") ~ " as labels" if labelled else "" }}
from coded cross join lookup
