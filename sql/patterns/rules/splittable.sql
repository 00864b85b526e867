{# The sets that can give rules. `forced` items may not be in the antecedent, and `movable` ones
   may be in the consequent.
   in:  sets(grp, items, count), antecedent(item) and consequent(item) if those sides are limited
   out: set_id, grp, items, count, forced, movable #}
select {{ d.row_id() }} as set_id, *
from (
    select grp, items, count,
        {{ d.filter("items", "x", "not " ~ d.contains("antecedent_codes", "x")) if antecedent else d.empty_list("int") }} as forced,
        {{ d.filter("items", "x", d.contains("consequent_codes", "x")) if consequent else "items" }} as movable
    from {{ sets }}
    {% for name, listed in [("antecedent", antecedent), ("consequent", consequent)] if listed %}
    cross join (
        select coalesce({{ d.collect("code") }}, {{ d.empty_list("int") }}) as {{ name }}_codes
        from {{ dictionary }}
        where item in (select item from {{ listed }})
    )
    {% endfor %}
    where {{ d.size("items") }} >= {{ min_length }}
)
where {{ d.size("movable") }} > 0 and {{ d.contains_all("movable", "forced") }}
    {% if max_consequent %}
    and {{ d.size("forced") }} <= {{ max_consequent }}
    {% endif %}
