{# out: the bits needed if each head numbers its own partners, and if a group shares one numbering #}
select
    (select max(n) from (select count(*) as n from {{ links }} group by parent)) as own,
    (select max(n) from (select count(distinct slot) as n from {{ links }} group by grp)) as shared
