{# How many sets there are of each shape. With `item_counts`, only the sets whose every split is
   confident, as even their commonest item shows.   out: grp, length, forced, movable, sets #}
select grp, {{ d.size("items") }} as length, {{ d.size("forced") }} as forced, {{ d.size("movable") }} as movable,
    count(*) as sets
from {{ sets }}
{% if item_counts %}
where set_id in (
    select m.set_id
    from (select set_id, grp, count, {{ d.unnest("items") }} as code from {{ sets }}) as m
    join {{ item_counts }} as i on i.grp = m.grp and {{ d.at("i.items", 1) }} = m.code and {{ d.size("i.items") }} = 1
    group by m.set_id, m.count
    having cast(m.count as double) / max(i.count) >= {{ min_confidence }}
)
{% endif %}
group by 1, 2, 3, 4
