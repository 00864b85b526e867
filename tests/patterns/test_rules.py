import math
import random

import pytest

import sqlmine
from sqlmine.patterns.metrics import METRICS
from tests.patterns import oracle
from tests.patterns.baskets import (
    check,
    letters,
    mine,
    random_baskets,
    random_setting,
    rows_of,
    some_options,
)


def rules_of(warehouse, text, **options):
    """The rules of baskets of letters, by names such as `"ab>c"`."""
    rows = rows_of(mine(warehouse, "rules", letters(text), **options))
    return {"".join([*row["antecedent"], ">", *row["consequent"]]): row for row in rows}


def associated(rng, size=400):
    """a draws b, c repels d, and e follows a and c together."""
    baskets = []
    for _ in range(size):
        a, c = rng.random() < 0.4, rng.random() < 0.5
        chances = {"b": 0.65 if a else 0.4, "d": 0.35 if c else 0.6, "e": 0.8 if a and c else 0.4}
        drawn = [item for item, chance in chances.items() if rng.random() < chance]
        baskets.append(["a"] * a + ["c"] * c + drawn)
    return baskets


def test_bread_milk_diapers_and_beer(warehouse):
    # Bread is r, and coke is k.
    found = rules_of(warehouse, "rm rdbe mdbk rmdb rmdk", min_support=0.4)
    expected = {"dm>b": 2 / 3, "bm>d": 1, "b>dm": 2 / 3, "d>bm": 1 / 2}
    assert {name: found[name]["confidence"] for name in expected} == expected
    assert {found[name]["support"] for name in expected} == {0.4}


def test_every_split_of_six_items(warehouse):
    assert len(check(warehouse, "rules", letters("abcdef"), min_count=1, min_confidence=0)) == 602


def test_a_confident_rule_can_be_a_negative_correlation(warehouse):
    people = "tc " * 15 + "t " * 5 + "c " * 75 + "n " * 5
    found = rules_of(warehouse, people, max_lift=0.99)
    assert list(found) == ["t>c"]
    assert (found["t>c"]["confidence"], found["t>c"]["lift"]) == pytest.approx((0.75, 5 / 6))
    assert not rules_of(warehouse, people, min_lift=1)


def test_independence_is_exact(warehouse):
    people = "sb " * 420 + "s " * 180 + "b " * 280 + "n " * 120
    rule = rules_of(warehouse, people, metrics=["leverage", "phi"], min_lift=1)["s>b"]
    assert (rule["lift"], rule["leverage"], rule["phi"]) == (1, 0, 0)


def test_known_metrics(warehouse):
    expected = {"lift": 1.6, "phi": 0.6, "kappa": 0.6, "chi_square": 3.6, "odds_ratio": 16}
    found = rules_of(warehouse, "xy xy xy xy x y z z z z", min_count=1, metrics=list(expected)[1:])
    assert {name: found["x>y"][name] for name in expected} == pytest.approx(expected)


def test_every_metric_is_a_column_in_the_order_given(warehouse):
    names = [*METRICS[:9], "improvement", *METRICS[9:]][::-1]
    rule = rules_of(warehouse, "xy x " + "z " * 47, min_count=1, metrics=names)["x>y"]
    assert list(rule)[6:] == names
    assert rule["odds_ratio"] == math.inf
    assert rule["fisher_p"] == pytest.approx(2 / 49)


def test_a_confidence_exactly_at_the_threshold_passes(warehouse):
    assert "a>b" in rules_of(warehouse, "ab ab ab ab a c", min_count=1, min_confidence=0.8)
    assert "a>b" in rules_of(warehouse, "ab " * 7 + "a " * 93, min_confidence=0.07)


def test_rules_from_maximal_sets_count_their_sides(warehouse):
    found = rules_of(warehouse, "xy xy x", min_support=0.5, kind="maximal")
    assert {name: rule["confidence"] for name, rule in found.items()} == {"x>y": 2 / 3, "y>x": 1}


def test_consequents_grow(warehouse):
    found = rules_of(warehouse, "xyz xyz y z", min_count=2, min_confidence=1)
    assert set(found) == {"x>y", "x>z", "x>yz", "xy>z", "xz>y", "yz>x"}


def test_redundancy_looks_past_the_nearest_subsets(warehouse):
    # abc>y beats ab>y, ac>y and bc>y, but not a>y.
    text = "abcy abc ab ac bc " + "ay " * 6
    options = {"min_count": 1, "min_confidence": 0.4}
    found = rules_of(warehouse, text, metrics=["improvement"], **options)
    assert found["abc>y"]["improvement"] == pytest.approx(1 / 2 - 7 / 10)
    assert "abc>y" not in rules_of(warehouse, text, non_redundant=True, **options)


def test_max_results_counts_rules(warehouse):
    options = {"min_count": 1, "min_confidence": 0}
    assert len(rules_of(warehouse, "abcdef", max_results=602, **options)) == 602
    with pytest.raises(sqlmine.LimitError, match="max_results"):
        rules_of(warehouse, "abcdef", max_results=601, **options)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"min_confidence": 0},
        {"min_confidence": 0.6, "min_lift": 1.3},
        {"min_confidence": 0, "max_lift": 0.99},
        {"min_confidence": 0.2, "max_consequent": 1, "consequent": ["b", "e"]},
        {"min_confidence": 0.2, "groups": ["north", "north", None, "east"] * 100},
    ],
    ids=lambda options: "-".join(options),
)
def test_alpha_is_corrected_for_the_rules_tested(warehouse, options):
    baskets = associated(random.Random(3))
    significant = check(warehouse, "rules", baskets, min_count=8, alpha=0.05, **options)
    assert 0 < len(significant) < len(mine(warehouse, "rules", baskets, min_count=8, **options))


@pytest.mark.parametrize("sides", [{}, {"max_antecedent": 2, "consequent": ["b", "e"]}], ids=str)
def test_info_counts_the_rules_tested_whatever_their_confidence(warehouse, sides):
    baskets = associated(random.Random(4))
    options = {"min_count": 20, "alpha": 0.05, "min_confidence": 0.9, **sides}
    tested = oracle.rules_tested(baskets, min_count=20, **sides)
    assert mine(warehouse, "rules", baskets, **options).info["tested"] == tested
    twice = mine(warehouse, "rules", baskets * 2, groups=[1] * 400 + [2] * 400, **options)
    assert twice.info["tested"] == 2 * tested


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"min_confidence": 1},
        {"min_lift": 1.5},
        {"max_lift": 0.95, "min_confidence": 0.1},
        {"kind": "closed"},
        {"kind": "maximal", "metrics": ["improvement"]},
        {"min_length": 4},
        {"max_length": 3},
        {"max_antecedent": 1},
        {"max_consequent": 1},
        {"max_antecedent": 2, "max_consequent": 1, "kind": "closed"},
        {"antecedent": ["a", "b", "c"]},
        {"consequent": ["d", "e"]},
        {"antecedent": ["a", "b", "c"], "consequent": ["c", "d", "e"]},
        {"require": ["b", "e"]},
        {"exclude": ["b"]},
        {"max_item_support": 0.55},
        {"non_redundant": True},
        {"non_redundant": True, "require": ["c"], "min_length": 3},
        {"metrics": ["coverage", "improvement", "leverage"]},
        {"top_k": 11},
        {"top_k": 11, "min_count": None},
        {"top_k": 25, "min_count": None, "min_lift": 2, "non_redundant": True},
    ],
    ids=str,
)
def test_each_option(warehouse, options):
    baskets = random_baskets(random.Random(2))
    assert check(warehouse, "rules", baskets, **{"min_count": 4, **options})


@pytest.mark.parametrize("seed", range(40))
def test_options_together(warehouse, seed):
    rng = random.Random(seed)
    options = some_options(
        rng, 0.7, min_support=[0.05, 0.15], min_count=[2, 4], min_confidence=[0, 0.3, 0.75, 1]
    )
    options |= some_options(
        rng,
        0.22,
        kind=["closed", "maximal"],
        top_k=[1, 6, 40],
        min_length=[3],
        max_length=[3, 4],
        require=[["a"], ["c", "d"]],
        exclude=[["b"], ["f"]],
        max_item_support=[0.75],
        min_lift=[1, 1.25],
        max_lift=[1.5, 2],
        max_antecedent=[1, 2],
        max_consequent=[1, 2],
        antecedent=[list("acdg"), list("aceh")],
        consequent=[list("adh"), list("cdeg")],
        non_redundant=[True],
        metrics=[["improvement"], ["leverage", "improvement", "coverage"]],
    )
    check(warehouse, "rules", **random_setting(rng), **options)
