{# in: steps, a row for each cuboid; levels, each with keep and name
   out: each cuboid's number, and the names of the levels that it groups by #}
{% set names = [] %}
{% for level in levels %}
{% set _ = names.append("case when " ~ level.keep ~ " = 1 then " ~ level.name ~ " end") %}
{% endfor %}
select
    cast(__sqlmine_target as integer) as __sqlmine_target,
    {{ d.filter(d.list(names), "named", "named is not null") }} as __sqlmine_names
from {{ steps }}
