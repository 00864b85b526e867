"""Rules about bins, absences and ancestors, on other data."""

import pyarrow as pa
import pytest

import sqlmine
from tests.patterns.baskets import assert_rows, letters, mine, rows_of


def people(ages):
    return pa.table({"age": ages, "plan": ["young" if age < 20 else "old" for age in ages]})


def test_new_data_gets_the_bins_of_the_rules(warehouse, tmp_path):
    layout = {"columns": ["age", "plan"]}
    found = sqlmine.rules(warehouse.adopt(people(list(range(40)))), **layout, bins=2)
    later = warehouse.adopt(people([1, *range(100, 130)]))
    scores = rows_of(sqlmine.score_rules(later, **layout, rules=found))
    assert [(row["count"], row["confidence"]) for row in scores] == [(1, 1)] * 2 + [(30, 1)] * 2

    found.write(tmp_path / "rules.csv")
    found.model.save(tmp_path / "coding.json")
    with pytest.raises(sqlmine.InputError, match="hold bins"):
        sqlmine.score_rules(later, **layout, rules=tmp_path / "rules.csv")
    with pytest.raises(sqlmine.InputError, match="already settle bins"):
        sqlmine.score_rules(later, **layout, rules=found, bins=2)
    files = {"rules": tmp_path / "rules.csv", "coding": tmp_path / "coding.json"}
    assert_rows(sqlmine.score_rules(later, **layout, **files), scores)
    offered = rows_of(sqlmine.recommend(later.limit(2), columns="age", **files))
    assert [row["item"] for row in offered] == ["plan=young", "plan=old"]


def test_absences_are_conditions_but_are_not_offered(warehouse):
    found = mine(warehouse, "rules", letters("t t t c"), absent="c", min_count=2)
    assert_rows(mine(warehouse, "score_rules", letters("t t t c"), rules=found), rows_of(found))
    offered = rows_of(mine(warehouse, "recommend", letters("x tc"), rules=found))
    assert [(row["id"], row["item"], row["antecedent"]) for row in offered] == [(0, "t", ["not c"])]


def test_baskets_hold_the_ancestors_of_their_items(warehouse):
    taxonomy = pa.table({"product": ["a", "b"], "kind": ["tea", "tea"]})
    baskets = letters("am bm am bm x")
    found = mine(warehouse, "rules", baskets, taxonomy=taxonomy, min_count=3)
    with pytest.raises(sqlmine.InputError, match="mined with a taxonomy"):
        mine(warehouse, "score_rules", baskets, rules=found)
    given = {"rules": found, "taxonomy": taxonomy}
    assert_rows(mine(warehouse, "score_rules", baskets, **given), rows_of(found))
    offered = rows_of(mine(warehouse, "recommend", letters("b m am"), "list", **given))
    assert [(row["row"], row["item"]) for row in offered] == [(1, "m"), (2, "kind=tea")]
