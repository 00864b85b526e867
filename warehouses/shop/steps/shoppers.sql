-- The truth about each customer, before any value is spoilt. One in a hundred registered twice,
-- and has two customer ids for one person.
-- in: the variable `customers`    out: one row per customer_id
with segments(segment, first_slot, last_slot, mean_age, mean_income, least_household) as (
    values
    ('student', 0, 3, 23, 17000, 1),
    ('family', 4, 10, 38, 56000, 3),
    ('professional', 11, 15, 47, 98000, 1),
    ('retired', 16, 19, 70, 34000, 1)
),

accounts as (
    select i::integer as customer_id, if(i % 100 = 0, i - 37, i) as person
    from range(1, getvariable('customers') + 1) as t(i)
),

people as (
    select
        customer_id,
        person,
        segment,
        greatest(18, floor(mean_age + 4 * bell(person, 11)))::integer as age,
        100 * floor(mean_income * (1 + 0.14::double * bell(person, 12)) / 100)::integer as income,
        least_household + pick(person, 13, 2) as household_size,
        pick(person, 14, 4) as country_number,
        draw(person, 15) + mean_income / 200000 as plan_draw,
        floor(7 * draw(person, 16) * draw(person, 17))::integer as support_calls,
        1 + pick(person, 18, 96) as tenure_months
    from (select *, pick(person, 10, 20) as slot from accounts)
    inner join segments on slot between first_slot and last_slot
),

subscribers as (
    select
        *,
        ['FR', 'DE', 'GB', 'US'][country_number + 1] as country,
        case when plan_draw < 0.75 then 'basic' when plan_draw < 1.1 then 'plus' else 'premium' end
            as plan
    from people
)

select
    *,
    pick(person, 19, 100) < case
        when plan = 'basic' and age < 30 then 75
        when support_calls >= 4 then 65
        else 7
    end as churned
from subscribers
