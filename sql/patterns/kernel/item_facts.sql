{# out: codes (distinct items), slots (items searched in all groups), width (the most in one) #}
select coalesce(max(code), 0) as codes, count(*) filter (where not fixed) as slots,
    coalesce(max(position) filter (where not fixed) + 1, 0) as width
from {{ items }}
