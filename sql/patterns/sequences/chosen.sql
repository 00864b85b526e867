{# The patterns that are long enough, and not `held` by a longer one (of the same count, if closed).
   out: steps, count #}
select p.steps, p.count
from {{ patterns }} as p
where {{ d.size("p.steps") }} >= {{ min_length }} and p.count >= {{ least }}
{% if held %}
    and not exists (
        select 1 from {{ held }} as h where h.steps = p.steps{{ " and h.count = p.count" if closed else "" }}
    )
{% endif %}
