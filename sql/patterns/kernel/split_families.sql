{# Splits each family that has too many extras to list its subsets: by the last extra taken, or 0
   for none.   in and out: grp, count, prefix, extras, fewest, most #}
select * from {{ families }} where {{ d.size("extras") }} <= {{ listable }}
union all
select grp, count,
    {{ d.concat("prefix", d.slice("extras", "greatest(last_taken, 1)", "least(last_taken, 1)")) }} as prefix,
    {{ d.slice("extras", 1, "case when most > 1 then greatest(last_taken - 1, 0) else 0 end") }} as extras,
    greatest(fewest - 1, 0) as fewest, greatest(least(most, last_taken) - 1, 0) as most
from (
    select *, {{ d.unnest(d.series("fewest", "case when most > 0 then " ~ d.size("extras") ~ " else 0 end")) }} as last_taken
    from {{ families }}
    where {{ d.size("extras") }} > {{ listable }}
)
