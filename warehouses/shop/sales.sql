-- Invoice lines. A few invoice numbers are missing, lines entered twice and quantities huge.
-- in: purchases, visits, products
-- out: invoice, day, customer_id, store_id, product_id, product, quantity, amount
with lines as (
    select
        *,
        case
            when department = 'Equipment' then 1
            when pick(invoice, 3000 + product_id, 2000) = 0 then 120
            else 1 + pick(invoice, 4000 + product_id, if(segment = 'family', 5, 2))
        end as quantity,
        if(pick(invoice, 5000 + product_id, 200) = 0, 2, 1) as entries
    from (select distinct invoice, product from purchases)
    inner join products using (product)
    inner join visits using (invoice)
    where invoice % 1000 <> 500
)

select
    invoice, day, customer_id, store_id, product_id, product, quantity,
    (quantity * price)::decimal(10, 2) as amount
from lines
inner join (values (1), (2)) as copies(entry) on entry <= entries
order by invoice, product_id
