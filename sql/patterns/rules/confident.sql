{# out: the splits that reach min_confidence, with split_id, antecedent_count and confidence #}
select {{ d.row_id() }} as split_id, *
from (
    select s.*, a.count as antecedent_count, cast(s.count as double) / a.count as confidence
    from {{ splits }} as s
    join {{ counts }} as a on a.grp = s.grp and a.items = s.antecedent
)
where confidence >= {{ min_confidence }}
