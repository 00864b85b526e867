{# Numbers the rules' items in value order.   in: items(given, item)   out: given, item, code #}
select given, item, cast(dense_rank() over (order by item) as int) as code from {{ items }}
