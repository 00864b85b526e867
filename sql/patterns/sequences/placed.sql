{# in:  lines; numbers(seq, k0, k1, ...) unless the key is one integer
   out: seq, moment, item, for the lines that have a sequence and a moment #}
{% from "core/values.sql" import present %}
select {{ "n.seq" if numbers else "l.k0" }} as seq, l.moment, {{ present("l.item", item_kind) }} as item
from {{ lines }} as l
{% for name in key if numbers %}
{{ "join " ~ numbers ~ " as n on" if loop.first else "and" }} n.{{ name }} = l.{{ name }}
{% endfor %}
where l.moment is not null and l.k0 is not null
