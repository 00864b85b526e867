{# out: each row once #}
select distinct * from {{ relation }}
