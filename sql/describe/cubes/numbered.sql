{# One axis of a pivot.
   in: view; levels; order   out: place, from 1; member0, ... and their text as label0, ... #}
{% from "core/values.sql" import rank %}
select
    row_number() over (order by
        {% for key in order %}{{ rank(key, key.members) }} nulls last{{ "" if loop.last else ", " }}{% endfor %}
    ) as __sqlmine_place
    {% for level in levels %}
    , {{ level }} as __sqlmine_member{{ loop.index0 }}
    , {{ d.text(level, level.kind) }} as __sqlmine_label{{ loop.index0 }}
    {% endfor %}
from {{ view }}
