select * from {{ roots }} where false
