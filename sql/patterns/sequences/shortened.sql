{# Each pattern without one of its items. If that opened an event, the next item does.
   out: steps, count (of the longer pattern) #}
{% set next = d.at("steps", "i + 1") %}
{% set kept %}
case when i < place then {{ d.at("steps", "i") }}
     when i = place and {{ d.at("steps", "i") }} < {{ shift }} then {{ next }} % {{ shift }}
     else {{ next }} end
{% endset %}
with places as (
    select steps, count, {{ d.unnest(d.series(1, d.size("steps"))) }} as place
    from {{ patterns }}
    where {{ d.size("steps") }} > 1
)
select {{ d.transform(d.series(1, d.size("steps") ~ " - 1"), "i", kept) }} as steps, count
from places
