{# Items that a user named, in the item column's type. One that does not fit is NULL.
   in:  a list `given`, or source(given)    out: given (text), item #}
select distinct given,
    {% if type.kind == "integer" %}
    case when try_cast(given as double) = try_cast(try_cast(given as double) as decimal(38, 0))
         then try_cast(regexp_replace(given, '[.]0*$', '') as {{ type }}) end as item
    {% else %}
    try_cast(given as {{ type }}) as item
    {% endif %}
from {{ source if source is defined else "(select " ~ d.unnest(d.list(given)) ~ " as given)" }}
