-- The catalogue, as a taxonomy: product, category, department.
-- out: product_id, product, category, department, price, cost
with categories(department, category, typical_price, names) as (
    values
    ('Fresh', 'Bakery', 2.0, ['Bread', 'Baguette', 'Croissants', 'Burger buns', 'Scones']),
    ('Fresh', 'Dairy', 1.8, ['Milk', 'Butter', 'Eggs', 'Yogurt', 'Clotted cream']),
    ('Fresh', 'Cheese', 5.0, ['Brie', 'Cheddar', 'Gouda', 'Roquefort', 'Manchego']),
    ('Fresh', 'Fruit', 2.2, ['Apples', 'Bananas', 'Oranges', 'Limes', 'Avocados', 'Grapes']),
    ('Fresh', 'Vegetables', 1.6, ['Tomatoes', 'Onions', 'Carrots', 'Potatoes', 'Basil']),
    ('Fresh', 'Meat and fish', 7.0, ['Chicken', 'Burgers', 'Sausages', 'Salmon', 'Bacon']),
    ('Pantry', 'Staples', 2.4, ['Spaghetti', 'Rice', 'Flour', 'Sugar', 'Oats', 'Noodles']),
    ('Pantry', 'Jars', 3.2, ['Tomato sauce', 'Salsa', 'Jam', 'Honey', 'Olive oil']),
    ('Pantry', 'Snacks', 2.8, ['Tortilla chips', 'Chocolate', 'Peanuts', 'Gingerbread']),
    ('Pantry', 'Frozen', 4.2, ['Pizza', 'Ice cream', 'Peas', 'Fish fingers']),
    ('Drinks', 'Soft drinks', 2.0, ['Cola', 'Diet cola', 'Water', 'Juice', 'Energy drink']),
    ('Drinks', 'Hot drinks', 4.5, ['Coffee beans', 'Black tea', 'Green tea', 'Cocoa']),
    ('Drinks', 'Wine', 9.0, ['Merlot', 'Rioja', 'Riesling', 'Chianti', 'Chardonnay']),
    ('Drinks', 'Other alcohol', 8.0, ['Beer', 'Cider', 'Gin', 'Mulled wine']),
    ('Household', 'Baby', 6.0, ['Diapers', 'Baby wipes', 'Baby food']),
    ('Household', 'Cleaning', 3.6, ['Dish soap', 'Detergent', 'Sponges', 'Paper towels']),
    ('Household', 'Toiletries', 3.4, ['Shampoo', 'Toothpaste', 'Soap', 'Sunscreen']),
    ('Household', 'Barbecue', 6.5, ['Charcoal', 'Firelighters']),
    ('Equipment', 'Kitchen', 90.0, ['Espresso machine', 'Coffee grinder', 'Milk frother']),
    ('Equipment', 'Camping', 70.0, ['Tent', 'Sleeping bag', 'Camping stove'])
),

numbered as (
    select *, row_number() over (order by department, category, product)::integer as product_id
    from (select *, unnest(names) as product from categories)
),

priced as (
    select *, floor(typical_price::double * (70 + 60 * draw(product_id, 1)))::integer as cents
    from numbered
)

select
    product_id,
    product,
    category,
    department,
    (cents * 0.01)::decimal(8, 2) as price,
    (cents * (55 + pick(product_id, 2, 15)) // 100 * 0.01)::decimal(8, 2) as cost
from priced
order by product_id
