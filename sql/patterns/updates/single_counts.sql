{# out: item, count, from the sets of one item #}
select x.item, s.count
from {{ sets }} as s
join {{ dictionary }} as x on x.code = {{ d.at("s.items", 1) }}
where {{ d.size("s.items") }} = 1
