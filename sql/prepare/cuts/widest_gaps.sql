{# in: counts(slot, x), most
   out: slot, below, above, place: each column's `most` widest gaps between adjacent values #}
with gaps as (
    select slot, x as below, lead(x) over (partition by slot order by x) as above
    from {{ counts }}
),
ranked as (
    {# Rounded, so that 0.2 - 0.1 ties with 0.4 - 0.3. #}
    select slot, below, above,
        row_number() over (partition by slot order by round(ln(above - below), 9) desc, below) as place
    from gaps
    where above is not null
)
select * from ranked where place <= {{ most }}
