{# Each item that an antecedent recommends, by the best rule that does so.
   out: offer (from 1, the best first), place (the same within the antecedent), scope,
        path (the antecedent's sorted slots), antecedent, code, slot, confidence, lift #}
{% set best_first = "confidence desc, lift desc nulls last" %}
with lookup as (select {{ d.collect_by("slot", "code") }} as slot_of from {{ slots }}),
single_items as (
    select scope, antecedent, confidence, lift, {{ d.unnest("consequent") }} as code
    from {{ rules }}
    where confidence is not null
),
best as (
    select * from single_items
    where code in (select code from {{ slots }} where for_offer)
    qualify row_number() over (partition by scope, antecedent, code order by {{ best_first }}) = 1
),
{# Apart from the windows, which would copy the whole lookup for each row. #}
with_slots as (
    select {{ d.broadcast("lookup") }} best.*,
        {{ d.sort(d.pick("slot_of", "antecedent")) }} as path, {{ d.at("slot_of", "code") }} as slot
    from best
    cross join lookup
)
select
    row_number() over (order by {{ best_first }}, code, {{ d.size("antecedent") }}, antecedent, scope) as offer,
    row_number() over (partition by scope, antecedent order by {{ best_first }}, code) as place,
    scope, path, antecedent, code, slot, confidence, lift
from with_slots
