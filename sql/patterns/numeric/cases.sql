{# Some of the columns of the source. #}
select {{ columns | join(", ") }} from {{ source }}
