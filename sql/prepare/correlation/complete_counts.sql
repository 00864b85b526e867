{# in: counts   out: those where neither value is missing #}
select * from {{ counts }} where x is not null and y is not null
