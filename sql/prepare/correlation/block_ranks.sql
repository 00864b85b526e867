{# Ranks pairs on their own complete rows. In a column's order, the running sum of a block's words
   ranks it against every column of that block. Twice a centred rank is the number of smaller
   values less the number of larger ones, and `rows` more in each field keeps that from borrowing.
   in: presence; lefts and rights (tile, place, block); width, bits, rows, bias (rows in each field)
   out: x_place, y_place, n, and the sums xx, yy, xy of products of doubled centred ranks #}
{% macro total(frame) %}cast(sum(word) over (partition by tile, place {{ frame }}) as bigint){% endmacro %}
{% macro ranked(wanted) %}
select id, tile, place, cast(place % {{ width }} * {{ bits }} as bigint) as shift,
    (up_to - tied) - (overall - up_to) + {{ bias }} as ranks
from (
    select id, tile, place,
        {{ total("order by x") }} as up_to,
        {{ total("order by x range between current row and current row") }} as tied,
        {{ total("order by x rows between unbounded preceding and unbounded following") }} as overall
    from (
        select {{ d.broadcast("wanted") }}
            id, tile, place, {{ d.at("xs", "place + 1") }} as x, {{ d.at("words", "block + 1") }} as word
        from {{ presence }} as presence cross join {{ wanted }} as wanted
    )
    where x is not null
)
{% endmacro %}
{% macro field(own, other) %}
cast(({{ d.shift_right(own ~ ".ranks", other ~ ".shift") }} & {{ 2 ** bits - 1 }}) - {{ rows }} as double)
{%- endmacro %}
with paired as (
    select a.place as x_place, b.place as y_place, {{ field("a", "b") }} as u, {{ field("b", "a") }} as v
    from ({{ ranked(lefts) }}) as a join ({{ ranked(rights) }}) as b on a.id = b.id and a.tile = b.tile
)
select x_place, y_place, count(*) as n, sum(u * u) as xx, sum(v * v) as yy, sum(u * v) as xy
from paired
group by x_place, y_place
