{# Counts the finite values in every bin of every column, in one scan.
   in: relation; columns, each with its column, bins and slots (its bins' numbers among all); target;
       most_rows
   out: slot, class_name, n #}
{% from "core/values.sql" import present %}
{% from "prepare/bins/choose.sql" import choose %}
{% set slots = [] %}
{% for each in columns %}
{% set slot = choose(each.column, each.bins, each.slots) %}
{% set test = d.is_finite(each.column) if each.bins.may_be_nan else d.is_finite_time(each.column) if each.column.kind in ("date", "timestamp") else none %}
{{ slots.append("case when " ~ test ~ " then " ~ slot ~ " end" if test else slot) or "" -}}
{% endfor %}
with placed as (
    select {{ d.unnest(d.list(slots)) }} as slot, {{ present(target, target.kind) if target else 0 }} as class
    from {{ relation }}
)
select slot, {{ d.text("class", target.kind if target else none) }} as class_name, count(*) as n
from placed
where slot is not null
group by slot, class
order by class
limit {{ most_rows }}
