{# Each coded item's commonest label, or its own text if it has none.
   in:  dictionary(code, item); source, with the columns item and label    out: code, item, label #}
with named as (
    select try_cast({{ item }} as {{ type }}) as item, {{ d.text(label, label.kind) }} as label from {{ source }}
),
counted as (
    select item, label, count(*) as uses
    from named
    where label is not null and item in (select item from {{ dictionary }})
    group by item, label
),
commonest as (
    select item, label from counted qualify row_number() over (partition by item order by uses desc, label) = 1
)
select x.code, x.item, coalesce(c.label, {{ d.text("x.item", type.kind) }}) as label
from {{ dictionary }} as x
left join commonest as c on c.item = x.item
