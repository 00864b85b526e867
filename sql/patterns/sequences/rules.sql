{# Cuts each chosen pattern between any two events. Both parts are contiguous, and so frequent.
   out: steps, cut (the antecedent's items), count, confidence, lift #}
with cuts as (
    select steps, count,
        {{ d.unnest(d.filter(d.series(1, d.size("steps") ~ " - 1"), "i", d.at("steps", "i + 1") ~ " < " ~ shift)) }} as cut
    from {{ chosen }}
),
measured as (
    select r.steps, r.cut, r.count,
        cast(r.count as double) / a.count as confidence,
        cast(r.count as double) * {{ sequences }} / (cast(a.count as double) * c.count) as lift
    from cuts as r
    join {{ patterns }} as a on a.steps = {{ d.slice("r.steps", 1, "r.cut") }}
    join {{ patterns }} as c on c.steps = {{ d.slice("r.steps", "r.cut + 1", d.size("r.steps") ~ " - r.cut") }}
)
select *
from measured
where confidence >= {{ min_confidence }} and lift >= {{ min_lift }}
