{# An expression alone, to learn its type.   in: relation, value   out: probe #}
select {{ value }} as probe
from {{ relation }}
