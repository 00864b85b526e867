{# The patterns themselves as sequences, in which to look for shorter ones.
   out: host, host_length, count, moment, code #}
with places as (
    select node, steps, count, {{ d.unnest(d.series(1, d.size("steps"))) }} as place
    from {{ patterns }}
)
select
    cast({{ d.size("steps") }} as bigint) * {{ 2 ** 31 }} + node as host,
    {{ d.size("steps") }} as host_length,
    count,
    {{ d.size(d.filter(d.slice("steps", 1, "place"), "s", "s < " ~ shift)) }} as moment,
    {{ d.at("steps", "place") }} % {{ shift }} as code
from places
