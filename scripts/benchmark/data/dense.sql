-- Survey-like cases: 14 skewed attributes that mostly follow one of 6 hidden classes.
-- in: $baskets, $seed    out: basket, item (14 rows a basket)
with cells as (
    select
        i as basket,
        attribute,
        hash(concat_ws(':', $seed, 'class', i)) % 6 as class,
        hash(concat_ws(':', $seed, 'follows', i, attribute)) % 10 < 6 as follows_class
    from range($baskets) as cases(i) cross join range(14) as attributes(attribute)
),

draws as (
    select
        *,
        hash(concat_ws(':', $seed, follows_class, if(follows_class, class, basket), attribute))
            / 2 ** 64 as draw
    from cells
)

select basket, concat('a', attribute, '=', floor((2 + attribute) * draw ** 3)::int) as item
from draws
order by basket, item
