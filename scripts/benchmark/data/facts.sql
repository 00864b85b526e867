-- A fact table: eight skewed, correlated numbers, four categories and a label.
create macro uniform(i, salt) as hash(i * 1000 + salt) % 1000000 / 1e6;
create macro measure(i, k) as round(exp(uniform(i, k + 1) * (k + 1)) * 100 + uniform(i, 1) * 50, 2);
select
    measure(i, 0) as x0, measure(i, 1) as x1, measure(i, 2) as x2, measure(i, 3) as x3,
    measure(i, 4) as x4, measure(i, 5) as x5, measure(i, 6) as x6, measure(i, 7) as x7,
    'r' || floor(uniform(i, 11) * 8)::int as region,
    'c' || floor(uniform(i, 12) ** 2 * 200)::int as category,
    floor(uniform(i, 13) * 24)::int as month,
    's' || floor(uniform(i, 14) * 5)::int as segment,
    (uniform(i, 15) < 0.1 + 0.5 * uniform(i, 2))::int as churned
from range(getvariable('rows')) as numbered(i)
