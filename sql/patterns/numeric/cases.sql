{# Some columns, and a key under the name `row` if one is wanted. #}
select {{ columns | join(", ") }}{{ ", " ~ d.row_id() ~ " as " ~ row if row else "" }} from {{ source }}
