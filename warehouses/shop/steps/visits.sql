-- Each customer's trips to a store of their country, on rising days. Those who churned stop early.
-- in: shoppers    out: invoice, customer_id, visit (from 0), day, store_id, segment, country
with numbered as (
    select *, unnest(range(if(churned, 3, 6) + pick(customer_id, 40, 7))) as visit
    from shoppers
),

dated as (
    select
        *,
        date '2025-01-01' + pick(customer_id, 41, 130) + 50 * visit::integer
            + pick(customer_id, 100 + visit, 50) as day,
        1 + 3 * country_number + pick(customer_id, 200 + visit, 3) as store_id
    from numbered
)

select
    row_number() over (order by day, customer_id) as invoice,
    customer_id, visit, day, store_id, segment, country
from dated
