{# The splits whose antecedent keeps to its limits. #}
select grp, antecedent, consequent, count, antecedent_count, confidence
from {{ splits }}
where {{ d.contains_all("consequent", "forced") }}
    {% if max_antecedent %}
    and {{ d.size("antecedent") }} <= {{ max_antecedent }}
    {% endif %}
