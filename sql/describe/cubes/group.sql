{# Groups facts or cells, into one cuboid or into many at once.
   in: source; levels, each with value, name and keep; aggregates, pairs of SQL and a name;
       conditions; id, the name of the cuboid's number; and either number, for one cuboid,
       or steps, a row for each: its number, its parent's, and a `keep` flag for each level
   out: id, the levels, the aggregates #}
select {{ d.broadcast("steps") if steps else "" }}
    cast({{ "steps.__sqlmine_target" if steps else number }} as integer) as {{ id }}
    {% for level in levels %}
    , {{ "case when " ~ level.keep ~ " = 1 then " ~ level.value ~ " end" if steps else level.value }} as {{ level.name }}
    {% endfor %}
    {% for aggregate, name in aggregates %}
    , {{ aggregate }} as {{ name }}
    {% endfor %}
from {{ source }} as source
{% if steps and from_parents %}
join {{ steps }} as steps on source.{{ id }} = steps.__sqlmine_parent
{% elif steps %}
cross join {{ steps }} as steps
{% endif %}
{% for condition in conditions %}
{{ "where" if loop.first else "and" }} {{ condition }}
{% endfor %}
{% if steps or levels %}
group by {{ range(1 if steps else 2, (levels | length) + 2) | join(", ") }}
{% else %}
having count(*) > 0
{% endif %}
