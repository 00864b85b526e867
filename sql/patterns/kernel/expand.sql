{# Every set of every family. With `codes`, the number of items in all, a set is one mask whose
   highest bit is code 1, which is far cheaper to build and to sort than a list.
   in:  families(grp, count, prefix, extras, fewest, most)
   out: grp, items, count    or    grp, mask, count #}
{% set bit = "cast(1 as bigint) << (" ~ codes ~ " - x)" %}
with subsets as (
    select width, bit_count(taken) as size,
        {{ d.filter(d.series(1, "greatest(width, 1)"), "i", "(" ~ d.shift_right("taken", "i - 1") ~ " & 1) = 1") }} as positions
    from (
        select width, {{ d.unnest(d.series(0, "(1 << cast(width as int)) - 1")) }} as taken
        from (select {{ d.unnest(d.series(0, most_extras)) }} as width)
    )
),
sized as (
    select grp, count, {{ d.size("extras") }} as width, {{ d.unnest(d.series("fewest", "most")) }} as size,
        {{ d.bit_or_each("prefix", "x", bit) if codes else "prefix" }} as prefix,
        {{ d.transform("extras", "x", bit) if codes else "extras" }} as extras
    from {{ families }}
)
select {{ d.broadcast("s") }} f.grp,
    {% if codes %}
    f.prefix | coalesce({{ d.bit_or_each("s.positions", "i", d.at("f.extras", "i")) }}, 0) as mask,
    {% else %}
    {{ d.sort(d.concat("f.prefix", d.pick("f.extras", "s.positions"))) }} as items,
    {% endif %}
    f.count
from sized as f
join subsets as s on s.width = f.width and s.size = f.size
