"""score_rules and recommend, against their definitions."""

import datetime
import random

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.patterns.metrics import METRICS
from tests.patterns.baskets import (
    assert_rows,
    lay_out,
    letters,
    mine,
    random_baskets,
    random_setting,
    rows_of,
)

GROUPS = ["north", "east", "west", None]


def random_rules(rng, grouped):
    """Few distinct measures, so that ties abound. No basket holds z, and none is in the west."""
    rules = []
    for _ in range(60):
        items = rng.sample("abcdefghz", rng.randint(2, 6))
        cut = rng.randint(1, len(items) - 1)
        rules.append(
            ({"store": rng.choice(GROUPS)} if grouped else {})
            | {
                "antecedent": items[:cut],
                "consequent": items[cut:],
                "confidence": rng.choice([0.25, 0.5, 0.75]),
                "lift": rng.choice([1.0, 2.0, None]),
            }
        )
    return rules + rules[:3]


def last_if_missing(value):
    return value is None, value


def descending(value):
    return value is None, -(value or 0)


def scored(rules, baskets, weights):
    def count(items):
        return sum(w for b, w in zip(baskets, weights, strict=True) if set(items) <= set(b))

    rows, n = [], sum(weights)
    sides = {(tuple(sorted(r["antecedent"])), tuple(sorted(r["consequent"]))) for r in rules}
    for left, right in sorted(sides):
        both, x, y = count(left + right), count(left), count(right)
        rows.append(
            {
                "antecedent": list(left),
                "consequent": list(right),
                "count": both,
                "support": both / n if n else None,
                "confidence": both / x if x else None,
                "lift": both * n / (x * y) if x * y else None,
                "coverage": x / n if n else None,
            }
        )
    return sorted(rows, key=lambda row: (descending(row["lift"]), -row["count"]))


def recommended(rules, basket, per_basket):
    offers = [
        {
            "item": item,
            "confidence": rule["confidence"],
            "lift": rule["lift"],
            "antecedent": sorted(rule["antecedent"]),
        }
        for rule in rules
        if set(rule["antecedent"]) <= set(basket)
        for item in rule["consequent"]
        if item not in basket
    ]
    offers.sort(key=lambda o: (o["item"], len(o["antecedent"]), o["antecedent"]))
    offers.sort(key=lambda o: (-o["confidence"], descending(o["lift"])))
    best = {}
    for offer in offers:
        best.setdefault(offer["item"], offer)
    return list(best.values())[:per_basket]


@pytest.mark.parametrize("seed", range(12))
def test_scores_match_brute_force(warehouse, seed):
    rng = random.Random(seed)
    setting = random_setting(rng)
    baskets, groups = setting["baskets"], setting.get("groups")
    weights = setting.get("weights") or [1] * len(baskets)
    grouped = bool(groups) and seed % 3 > 0
    rules = random_rules(rng, grouped)
    expected = [] if groups else scored(rules, baskets, weights)
    for group in sorted(GROUPS if grouped else set(groups or []), key=last_if_missing):
        own = [i for i, theirs in enumerate(groups) if theirs == group]
        own_weights = [weights[i] for i in own]
        own_rules = [rule for rule in rules if rule.get("store", group) == group]
        rows = scored(own_rules, [baskets[i] for i in own], own_weights)
        expected += [{"store": group, **row, "baskets": sum(own_weights)} for row in rows]
    given = pa.Table.from_pylist(rules)
    result = mine(warehouse, "score_rules", **setting, rules=given, metrics="coverage")
    assert_rows(result, expected)
    assert "such as 'z'" in result.info["notes"][-1]


@pytest.mark.parametrize("seed", range(15))
def test_recommendations_match_brute_force(warehouse, seed):
    rng = random.Random(seed)
    setting = random_setting(rng)
    groups, per_basket = setting.get("groups"), rng.choice([1, 2, 9])
    rules = random_rules(rng, bool(groups) and seed % 3 > 0)
    expected = []
    for i, basket in enumerate(setting["baskets"]):
        keys = {"lines": {"id": i}, "two_keys": {"till": str(i % 12), "receipt": i // 12}}
        group = groups and groups[i]
        key = ({"store": group} if groups else {}) | keys.get(setting["layout"], {"row": i + 1})
        own = [rule for rule in rules if rule.get("store", group) == group]
        expected += [(key, key | offer) for offer in recommended(own, basket, per_basket)]
    expected.sort(key=lambda pair: list(map(last_if_missing, pair[0].values())))
    given = pa.Table.from_pylist(rules)
    assert expected
    assert_rows(
        mine(warehouse, "recommend", **setting, rules=given, per_basket=per_basket),
        [row for _, row in expected],
    )


ITEMS = {
    "text": ["=1+1", "'=x", 'a,"b"', "[0, 1]", "é量\n", "007"],
    "integer": [-1, 2, 10, 2**53 + 1, 5, 0],
    "float": [0.1, 1e-7, -2.0, 1e22, float("inf"), 1 / 3],
    "date": [datetime.date(2026, 1, day) for day in range(1, 7)],
}


@pytest.mark.parametrize("suffix", ["parquet", "csv", "xlsx", "jsonl"])
@pytest.mark.parametrize("kind", ITEMS)
def test_rules_read_back_from_a_file(warehouse, tmp_path, suffix, kind):
    rng = random.Random(0)
    baskets = random_baskets(rng, 40, ITEMS[kind])
    data, layout = lay_out(baskets, **{"=g": [rng.choice(["=a", "-b", "c"]) for _ in baskets]})
    data = warehouse.adopt(data)
    found = sqlmine.rules(data, **layout, by="=g", min_count=3, max_length=3)
    found.write(tmp_path / f"rules.{suffix}")
    assert len(found) > 20
    assert_rows(
        sqlmine.score_rules(data, **layout, rules=tmp_path / f"rules.{suffix}"), rows_of(found)
    )


def test_many_items_and_all_metrics(warehouse):
    rng = random.Random(0)
    baskets = [[i, i + 1, rng.randrange(200)] for i in range(200)] * 2
    found = mine(warehouse, "rules", baskets, min_count=2, metrics=METRICS)
    again = mine(warehouse, "score_rules", baskets, rules=found, metrics=METRICS)
    assert_rows(again, rows_of(found))


def one_rule(antecedent, consequent, **more):
    rule = {"antecedent": antecedent, "consequent": consequent, "confidence": 0.5}
    return pa.Table.from_pylist([rule | more])


@pytest.mark.parametrize("baskets", [[], letters("c"), [[]]])
def test_a_rule_that_never_occurs(warehouse, baskets):
    rule = one_rule("a", "b")
    [row] = rows_of(mine(warehouse, "score_rules", baskets, rules=rule, metrics=METRICS))
    assert (row["count"], row["confidence"], row["lift"]) == (0, None, None)
    nothing = mine(warehouse, "recommend", baskets, rules=rule)
    assert nothing.schema.names == ["id", "item", "confidence", "lift", "antecedent"]
    assert len(nothing) == 0
    assert "No basket" in nothing.info["notes"][-1]


@pytest.mark.parametrize("operation", ["score_rules", "recommend"])
def test_no_rules(warehouse, tmp_path, operation):
    mine(warehouse, "rules", letters("a b")).write(tmp_path / "none.csv")
    assert rows_of(mine(warehouse, operation, letters("a b"), rules=tmp_path / "none.csv")) == []


def test_equal_cases_keep_their_own_rows(warehouse):
    data = warehouse.adopt(pa.table({"row": ["x", "y", "x"], "plan": [None, None, None]}))
    result = sqlmine.recommend(data, columns=["row", "plan"], rules=one_rule("row=x", "plan=a"))
    assert [(row["row"], row["item"]) for row in rows_of(result)] == [(1, "plan=a"), (3, "plan=a")]


def test_items_are_cast_and_labelled(warehouse):
    labels = pa.table({"item": [1, 2], "label": ["tea", "milk"]})
    result = mine(warehouse, "recommend", [[1]], rules=one_rule(["1"], 2.0), item_label=labels)
    [row] = rows_of(result)
    assert (row["item"], row["label"], row["antecedent_labels"]) == (2, "milk", ["tea"])


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (pa.table({"antecedent": [[1]]}), "needs a column 'consequent'"),
        (one_rule("['1']", [2]), "antecedent is empty, unreadable"),
        (one_rule([1], "[]"), "consequent is empty"),
        (one_rule([1, None], [2]), "missing item"),
        (one_rule(["tea"], [2]), "'tea' cannot be an item"),
        (one_rule([1.5], [2]), "'1.5' cannot be an item"),
        (one_rule([1], [1, 2]), "on both sides"),
        (one_rule([1], [2], confidence=80), "from 0 to 1"),
        (one_rule([1], [2], baskets=3).add_column(0, "shop", [["x"]]), "by 'shop'"),
    ],
)
def test_bad_rules_are_refused(warehouse, rules, message):
    with pytest.raises(sqlmine.InputError, match=message):
        mine(warehouse, "recommend", [[1, 2]], rules=rules)
