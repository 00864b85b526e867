{# CSV puts an apostrophe before text that a spreadsheet would run. This takes it off a rule's
   group where only that makes it one of the data's.   in: rules, groups   out: as rules #}
select r.rule_id, r.antecedent, r.consequent, r.confidence, r.lift
    {% for group in shared %}
    , {{ "coalesce(e" ~ group.place ~ ".plain, " if group.own.kind == "text" else "(" }}r.g{{ group.place }}) as g{{ group.place }}
    {% endfor %}
from {{ rules }} as r
{% for group in shared if group.own.kind == "text" %}
{% set g = "g" ~ group.place %}
left join (
    select distinct {{ g }} as plain
    from {{ groups }}
    where left(ltrim({{ g }}), 1) in ('=', '+', '-', '@', chr(9), chr(10), chr(13))
        and chr(39) || {{ g }} not in (select {{ g }} from {{ groups }} where {{ g }} is not null)
) as e{{ group.place }} on chr(39) || e{{ group.place }}.plain = r.{{ g }}
{% endfor %}
