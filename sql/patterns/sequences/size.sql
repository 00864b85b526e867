{# out: sequences #}
select count(distinct seq) as sequences from {{ lines }}
