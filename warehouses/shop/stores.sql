-- Three stores in each of four countries. There is a Portland in two regions.
-- out: store_id, store, city, region, country, floor_area
select *
from (
    values
    (1, 'Paris Centre', 'Paris', 'Île-de-France', 'FR', 900),
    (2, 'Paris Nord', 'Paris', 'Île-de-France', 'FR', 1400),
    (3, 'Lyon Gare', 'Lyon', 'Auvergne-Rhône-Alpes', 'FR', 1100),
    (4, 'München Ost', 'München', 'Bayern', 'DE', 1800),
    (5, 'Nürnberg Markt', 'Nürnberg', 'Bayern', 'DE', 950),
    (6, 'Kassel Mitte', 'Kassel', 'Hessen', 'DE', 1250),
    (7, 'Leeds Docks', 'Leeds', 'Yorkshire', 'GB', 1600),
    (8, 'York Station', 'York', 'Yorkshire', 'GB', 700),
    (9, 'Exeter Quay', 'Exeter', 'Devon', 'GB', 850),
    (10, 'Portland Riverside', 'Portland', 'Oregon', 'US', 3200),
    (11, 'Eugene Downtown', 'Eugene', 'Oregon', 'US', 2400),
    (12, 'Portland Harbor', 'Portland', 'Maine', 'US', 2100)
) as t(store_id, store, city, region, country, floor_area)
order by store_id
