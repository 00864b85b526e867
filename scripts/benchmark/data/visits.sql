-- Click streams: a few popular pages, a long tail, and routes that are followed in part.
-- in: $sequences, $seed    out: sequence, moment, item (about 10 rows a sequence, one to an event)
with visits as (
    select
        i as sequence,
        5 + floor(11 * (hash(concat_ws(':', $seed, 'size', i)) / 2 ** 64)) as clicks,
        floor(100 * (hash(concat_ws(':', $seed, 'route', i)) / 2 ** 64) ** 2)::int as route
    from range($sequences) as t(i)
)

select
    sequence,
    moment,
    case when hash(concat_ws(':', $seed, 'follows', sequence, moment)) % 10 < 3
        then (hash(concat_ws(':', $seed, 'page', route, moment)) % 1000)::int
        else floor(5000 ** (hash(concat_ws(':', $seed, sequence, moment)) / 2 ** 64))::int
    end as item
from visits cross join range(15) as t(moment)
where moment < clicks
order by sequence, moment
