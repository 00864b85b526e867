{# The source with a number for each row, which holds once this is stored. #}
select *, {{ d.row_id() }} as {{ row }} from {{ source }}
