{# out: item (the name of an item or an ancestor), level #}
select distinct name as item, level from {{ members }}
