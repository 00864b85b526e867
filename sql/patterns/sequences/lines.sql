{# The user's rows under working names. With `measured`, moments can be subtracted.
   out: k0, k1, ... (the sequence's key), moment, item; any of them may be NULL #}
{% from "core/values.sql" import present %}
select
    {% for column in key %}
    {{ present(column, column.kind) }} as k{{ loop.index0 }},
    {% endfor %}
    {% if not measured or order.kind == "decimal" %}{{ present(order, order.kind) }}
    {% elif order.kind == "float" %}cast({{ present(order, order.kind) }} as double)
    {% elif order.kind == "date" %}{{ d.epoch_days(order) }}
    {% elif order.kind == "timestamp" %}{{ d.epoch_microseconds(order) }}
    {% else %}cast({{ order }} as bigint)
    {% endif %} as moment,
    {{ d.unnest_outer(item) if item.kind == "list" else item }} as item
from {{ source }}
