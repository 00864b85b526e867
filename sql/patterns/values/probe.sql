{# An expression of each row, to learn its type. The filter makes the engine refuse an aggregate. #}
select {{ value }} as value from {{ source }} where {{ value }} is not null
