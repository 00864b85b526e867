-- A second system's view of six customers in ten, with its own names, units and typing errors.
-- in: customers    out: contact_id, email_address, age_years, income_thousands, country_name,
--                       subscription, true_customer_id
select
    row_number() over (order by draw(customer_id, 30), customer_id)::integer as contact_id,
    if(pick(customer_id, 31, 10) = 0, concat(email[:3], email[5:]), email) as email_address,
    age as age_years,
    income / 1000 as income_thousands,
    case country
        when 'FR' then 'France'
        when 'DE' then 'Germany'
        when 'GB' then 'United Kingdom'
        else 'United States'
    end as country_name,
    upper(plan) as subscription,
    customer_id as true_customer_id
from customers
where pick(customer_id, 32, 10) < 6 and email = lower(email)
order by contact_id
