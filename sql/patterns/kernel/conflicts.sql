{# The conflicts among numbered items, each in both directions.
   in:  conflicts(item, other), items(item, code)    out: code, other #}
with codes as (
    select distinct item, code from {{ items }}
),
coded as (
    select a.code, b.code as other
    from {{ conflicts }} as x
    join codes as a on a.item = x.item
    join codes as b on b.item = x.other
    where a.code <> b.code
)
select code, other from coded
union
select other as code, code as other from coded
