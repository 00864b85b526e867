{# in: axis, numbered; start   out: its outermost labels that start so, in lower case #}
select distinct lower(__sqlmine_label0) as label
from {{ axis }}
where left(lower(__sqlmine_label0), length({{ start }})) = {{ start }}
