{# The rules of one height that beat each of their closest kept ancestors by the margin, in support
   or in confidence.   in: scores, pairs(rule_id, ancestor_id), kept (higher rules)    out: rule_id #}
with judged as (
    select * from {{ scores }} where height = {{ height }}
)
{% if kept %}
, ancestors as (
    select rule_id, ancestor_id
    from {{ pairs }}
    where rule_id in (select rule_id from judged) and ancestor_id in (select rule_id from {{ kept }})
),
remote as (
    select a.rule_id, p.ancestor_id
    from ancestors as a
    join {{ pairs }} as p on p.rule_id = a.ancestor_id
),
explained as (
    select a.rule_id
    from ancestors as a
    join judged as own on own.rule_id = a.rule_id
    join {{ scores }} as theirs on theirs.rule_id = a.ancestor_id
    anti join remote as r on r.rule_id = a.rule_id and r.ancestor_id = a.ancestor_id
    where own.support_score - theirs.support_score < {{ margin }}
        and own.confidence_score - theirs.confidence_score < {{ margin }}
)
{% endif %}
select j.rule_id from judged as j {{ "anti join explained as e on e.rule_id = j.rule_id" if kept else "" }}
