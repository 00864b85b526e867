{# The entropy of the class, in bits, once a level's member is known. No level gives the class's own.
   in: prime; choices, each of one level or none   out: choice, entropy #}
{% from "describe/induction/macros.sql" import members %}
{% for levels in choices %}
{{ "union all" if not loop.first else "" }}
select {{ loop.index0 }} as choice, sum(n * log2(member_rows / n)) / sum(n) as entropy
from (
    select n, sum(n) over ({{ "partition by member" if levels else "" }}) as member_rows
    from (
        select {{ "member, " if levels else "" }}cast(sum(n) as double) as n
        from (select {{ "(0, " ~ members(levels) ~ ") as member, " if levels else "" }}label, n from {{ prime }})
        group by {{ "member, " if levels else "" }}label
    )
)
{% endfor %}
