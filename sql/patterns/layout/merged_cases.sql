{# Equal cases as one row with a weight, so that their items are spelt out only once. #}
select {{ columns | join(", ") }}, {{ "sum(cast(" ~ weight ~ " as bigint))" if weight else "count(*)" }} as {{ total }}
from {{ source }}
group by {{ columns | join(", ") }}
