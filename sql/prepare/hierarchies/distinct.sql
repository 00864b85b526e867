{# Each combination of some columns, under their own names.   in: relation, columns #}
select distinct {{ columns | join(", ") }} from {{ relation }}
