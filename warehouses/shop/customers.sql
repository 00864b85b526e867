-- Customers as the shop recorded them, faults included.
-- in: shoppers    out: one row per customer_id
with recorded as (
    select
        *,
        printf('%08x@example.com', stir(stir(person))) as address,
        floor(40 + income / 500 + 25 * household_size + 12 * bell(person, 20))::integer
            as monthly_spend,
        ['web', 'store', 'app'][1 + pick(person, 21, 3)] as true_channel,
        pick(customer_id, 22, 100) as channel_fault,
        pick(person, 23, 1000) as income_fault
    from shoppers
)

select
    customer_id,
    if(customer_id = person, address, upper(address)) as email,
    age,
    case when income_fault < 30 then null when income_fault < 35 then income * 10 else income end
        as income,
    plan,
    country,
    ['EUR', 'EUR', 'GBP', 'USD'][country_number + 1] as currency,
    segment,
    household_size,
    tenure_months,
    support_calls,
    monthly_spend,
    12 * monthly_spend as yearly_spend,
    if(pick(person, 24, 100) < 2, -999, greatest(1, 7 - support_calls + pick(person, 25, 4)))
        as satisfaction,
    case
        when channel_fault < 3 then 'N/A'
        when channel_fault < 6 then upper(true_channel)
        when channel_fault < 9 then concat(' ', true_channel, ' ')
        else true_channel
    end as channel,
    pick(person, 26, 2) = 0 as newsletter,
    churned
from recorded
order by customer_id
