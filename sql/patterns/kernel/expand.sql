{# Every set of every family.   in: grp, count, prefix, extras, fewest, most    out: grp, items, count #}
with subsets as (
    select width, bit_count(taken) as size,
        {{ d.filter(d.series(1, "greatest(width, 1)"), "i", "((taken >> cast(i - 1 as int)) & 1) = 1") }} as positions
    from (
        select width, {{ d.unnest(d.series(0, "(1 << cast(width as int)) - 1")) }} as taken
        from (select {{ d.unnest(d.series(0, most_extras)) }} as width)
    )
),
sized as (
    select grp, count, prefix, extras, {{ d.unnest(d.series("fewest", "most")) }} as size
    from {{ families }}
)
select {{ d.broadcast("s") }} f.grp, {{ d.sort(d.concat("f.prefix", d.pick("f.extras", "s.positions"))) }} as items, f.count
from sized as f
join subsets as s on s.width = {{ d.size("f.extras") }} and s.size = f.size
