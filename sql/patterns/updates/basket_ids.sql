{# Which baskets there are. Whole-number ids go 32 to a row, as bits; any other is a digest.
   out: block, bits #}
{% from "patterns/updates/spelling.sql" import spelt_key %}
{% if types | length == 1 and types[0].kind == "integer" %}
select {{ d.text("block") }} as block, bits
from (
    select {{ d.shift_right("k0", 5) }} as block, bit_or(cast(1 as bigint) << cast(k0 & 31 as int)) as bits
    from {{ lines }}
    group by 1
)
{% else %}
select md5({{ spelt_key(key, types) }}) as block, cast(1 as bigint) as bits
from (select distinct {{ key | join(", ") }} from {{ lines }})
{% endif %}
