{# The first text that is no item of the data's type. #}
select min(given) as given from {{ spellings }} where item is null
