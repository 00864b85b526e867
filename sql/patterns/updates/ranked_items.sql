{# Numbers items from the rarest, so that few sets share a prefix.   in: counts(item, count)   out: code, item #}
select cast(row_number() over (order by count, item) as int) as code, item
from {{ counts }}
where item is not null and count >= {{ least }}
