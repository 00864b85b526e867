{# in: counts   out: missing, the rows that lack either value #}
select cast(coalesce(sum(observed), 0) as bigint) as missing from {{ counts }} where x is null or y is null
