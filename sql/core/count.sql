{# out: row_count #}
select count(*) as row_count from {{ relation }}
