{# out: events #}
select count(*) as events from (select distinct seq, moment from {{ items }}) as events
