{# A state as one table. A row is an item, a set, or a block of basket ids.
   out: code, item, items, count, block, bits #}
select code, item, null as items, cast(null as bigint) as count, null as block, cast(null as bigint) as bits from {{ dictionary }}
union all
select null, null, items, count, null, null from {{ sets }}
union all
select null, null, null, null, block, bits from {{ ids }}
