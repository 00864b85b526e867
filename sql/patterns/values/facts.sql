{# in:  valued(item, value)    out: missing (lines of an item with no value), lowest #}
select count(case when value is null then item end) as missing, min(value) as lowest from {{ valued }}
