{# The negative border from three items up: sets that are not counted, though all their subsets
   are among `sets`.   in: sets and counted (grp, items)    out: grp, items #}
{% from "patterns/updates/subsets.sql" import without %}
with stems as (
    select grp, items, {{ d.slice("items", 1, d.size("items") ~ " - 1") }} as stem,
        {{ d.at("items", d.size("items")) }} as last_code
    from {{ sets }}
    where {{ d.size("items") }} >= 2 {{ "and " ~ d.size("items") ~ " < " ~ max_length if max_length else "" }}
),
pairs as (
    select {{ d.at("items", 1) }} as low, {{ d.at("items", 2) }} as high from {{ sets }} where {{ d.size("items") }} = 2
),
joined as (
    select a.grp, a.stem, {{ d.concat("a.items", d.list(["b.last_code"])) }} as items
    from stems as a
    join stems as b on b.stem = a.stem and b.last_code > a.last_code
    semi join pairs as p on p.low = a.last_code and p.high = b.last_code
),
uncounted as (
    select j.grp, j.items, {{ d.unnest("j.stem") }} as left_out
    from joined as j
    anti join {{ counted }} as c on c.items = j.items
),
subsets as (
    select grp, items, {{ without("items", "left_out") }} as subset from uncounted
)
select u.grp, u.items
from subsets as u
semi join {{ sets }} as s on s.items = u.subset
group by u.grp, u.items
having count(*) = {{ d.size("u.items") }} - 2
