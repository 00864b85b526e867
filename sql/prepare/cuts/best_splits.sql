{# The cut of least class entropy in each interval; of those within `tolerance` a row, the lowest.
   in: running(slot, high, next_low, n, k0, ...), classes, slots, tolerance,
       intervals(id, slot, n_from, n_to, from0, to0, ...), whose ends are running counts
   out: id, and the row of `running` that the cut follows #}
{% set block = 4096 %}
{% macro n_log_n(count) %}({{ count }}) * ln(greatest({{ count }}, 1)){% endmacro %}
with blocks as (
    {# Joining on blocks of rows spares each candidate a comparison with every interval. #}
    select *, {{ d.unnest(d.series(d.divide_whole("n_from", block), d.divide_whole("n_to", block))) }} as block
    from {{ intervals }}
),
candidates as (
    select *, {{ d.divide_whole("n", block) }} as block
    from {{ running }}
    where slot in ({{ slots | join(", ") }})
),
scored as (
    select {{ d.broadcast("b") }}
        b.id, c.slot, c.n,
        ({{ n_log_n("c.n - b.n_from") }} + {{ n_log_n("b.n_to - c.n") }}
        {% for k in range(classes) %}
         - {{ n_log_n("c.k" ~ k ~ " - b.from" ~ k) }} - {{ n_log_n("b.to" ~ k ~ " - c.k" ~ k) }}
        {% endfor %}
        ) / (b.n_to - b.n_from) as entropy
    from candidates as c
    join blocks as b on b.slot = c.slot and b.block = c.block and c.n > b.n_from and c.n < b.n_to
),
lowest as (
    select id, min(entropy) as entropy from scored group by id
),
winners as (
    select {{ d.broadcast("lowest") }} scored.id, scored.slot, min(scored.n) as n
    from scored
    join lowest on lowest.id = scored.id
    where scored.entropy <= lowest.entropy + {{ tolerance }}
    group by scored.id, scored.slot
)
select {{ d.broadcast("winners") }} winners.id, running.*
from {{ running }} as running
join winners on winners.slot = running.slot and winners.n = running.n
