{# out: set_id, grp, items: each set once #}
select {{ d.row_id() }} as set_id, grp, items from (select distinct grp, items from {{ sets }})
