{# The contenders that none of their suspected holders really holds. #}
with checked as (
    select s.set_id, bool_or({{ d.contains_all("h.items", "c.items") }}) as held
    from {{ suspects }} as s
    join {{ contenders }} as c on c.set_id = s.set_id
    join {{ contenders }} as h on h.set_id = s.holder
    group by s.set_id
)
select c.* from {{ contenders }} as c anti join checked as k on k.set_id = c.set_id and k.held
