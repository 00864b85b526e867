{# The rules' items that are not among `seen`: how many, and the first. #}
select count(*) as items, min(x.item) as example
from {{ dictionary }} as x
where not exists (select 1 from {{ seen }} as s where s.item = x.item)
