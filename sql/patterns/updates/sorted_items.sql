{# The same items, numbered in value order as results need them.   out: code, item #}
select cast(row_number() over (order by item) as int) as code, item from {{ dictionary }}
