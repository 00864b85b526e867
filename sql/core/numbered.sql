{# in: relation    out: the same, with each row's position under a hidden name #}
select *, {{ d.row_id() }} as {{ name }} from {{ relation }}
