-- What each visit bought: chance purchases, and the patterns planted among them.
-- in: visits, products    out: invoice, product (a pair can repeat)
with shelf as (
    select product, row_number() over (order by price, product_id) - 1 as position
    from products
    where department <> 'Equipment' and product not in ('Cola', 'Diet cola')
),

chance_picks as (
    select invoice, draw(invoice, 300 + slot) as luck
    from (select invoice, unnest(range(1 + pick(invoice, 50, 6))) as slot from visits)
),

-- `percent` of the visits that fit a bundle buy it, and then each product nine times in ten.
bundles(bundle, percent, only_segment, only_country, only_months, members) as (
    values
    (1, 9, null, null, null, ['Spaghetti', 'Tomato sauce', 'Basil']),
    (2, 6, null, null, null, ['Tortilla chips', 'Salsa', 'Avocados', 'Limes']),
    (3, 18, 'family', null, null, ['Diapers', 'Baby wipes']),
    (4, 25, 'student', null, null, ['Pizza', 'Energy drink']),
    (5, 20, null, 'GB', null, ['Scones', 'Clotted cream', 'Jam']),
    (6, 20, null, null, [6, 7, 8], ['Charcoal', 'Burgers', 'Burger buns']),
    (7, 35, null, null, [12], ['Mulled wine', 'Gingerbread'])
),

bundle_offers as (
    select invoice, bundle, unnest(members) as product, generate_subscripts(members, 1) as member
    from visits cross join bundles
    where pick(invoice, 400 + bundle, 100) < percent
        and coalesce(segment = only_segment, true)
        and coalesce(country = only_country, true)
        and coalesce(month(day) in only_months, true)
),

-- Any cheese with any wine: strong between the categories, weak between their products.
pairings as (
    select list(product order by product) as choices, if(category = 'Wine', 51, 52) as stream
    from products
    where category in ('Cheese', 'Wine')
    group by category
),

-- `percent` of the customers take these steps on successive visits, each eight times in ten.
journeys(journey, percent, steps) as (
    values
    (1, 12, ['Espresso machine', 'Coffee grinder', 'Milk frother']),
    (2, 8, ['Tent', 'Sleeping bag', 'Camping stove'])
),

journey_steps as (
    select invoice, journey, steps, visit - pick(customer_id, 600 + journey, 3) + 1 as step
    from visits cross join journeys
    where pick(customer_id, 610 + journey, 100) < percent
)

-- Cheap products sell more often.
select invoice, product
from chance_picks
inner join shelf on position = floor(luck * (1 + luck) / 2 * (select count(*) from shelf))
union all
select invoice, product
from bundle_offers
where pick(invoice, 500 + 10 * bundle + member, 10) < 9
union all
select invoice, choices[1 + pick(invoice, stream, len(choices))]
from visits cross join pairings
where pick(invoice, 53, 100) < 12
union all
select invoice, steps[step]
from journey_steps
where step between 1 and len(steps) and pick(invoice, 620 + journey, 10) < 8
union all
-- Substitutes: a customer keeps to one cola, and rarely takes the other as well.
select invoice, product
from visits cross join (values (0, 'Cola'), (1, 'Diet cola')) as colas(taste, product)
where pick(invoice, 54 + taste, 100) < if(pick(customer_id, 56, 2) = taste, 30, 2)
