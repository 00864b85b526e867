import math
import random
import statistics
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pytest
from scipy.stats import norm

import sqlmine
from sqlmine.errors import InputError
from tests.patterns import oracle
from tests.patterns.baskets import lay_out, random_setting, rows_of, some_options


def brute_force(baskets, targets, weights, delta=0.0, alpha=None, **options):
    cases = [
        (basket, Fraction(target))
        for basket, target, weight in zip(baskets, targets, weights, strict=True)
        if target is not None and math.isfinite(target)
        for _ in range(weight)
    ]
    sets = oracle.itemsets([basket for basket, _ in cases], **options)
    rows = {}
    for items in (row["items"] for row in sets):
        inside = [target for basket, target in cases if set(items) <= set(basket)]
        rest = [target for basket, target in cases if not set(items) <= set(basket)]
        z = p = None
        if len(inside) > 1 and len(rest) > 1:
            gap = statistics.mean(inside) - statistics.mean(rest)
            error = math.sqrt(sum(statistics.variance(x) / len(x) for x in (inside, rest)))
            z = math.copysign(max(abs(gap) - delta, 0) / error, gap)
            p = norm.sf((abs(gap) - delta) / error) + norm.sf((abs(gap) + delta) / error)
        if alpha is None or (p is not None and p * len(sets) <= alpha):
            rows[tuple(items)] = {
                "count": len(inside),
                "mean": float(statistics.mean(inside)),
                "median": float(statistics.median(inside)),
                "std": math.sqrt(statistics.variance(inside)) if len(inside) > 1 else None,
                "rest_mean": float(statistics.mean(rest)) if rest else None,
                "z": z,
                "p_value": p,
            }
    return rows


def mine(kinds, targets, **options):
    data = pa.table({"kind": pa.array(kinds, pa.string()), "y": pa.array(targets, pa.float64())})
    return sqlmine.numeric_rules(data, **{"columns": "kind", "target": "y"} | options)


@pytest.mark.parametrize("seed", range(12))
def test_matches_brute_force(warehouse, seed):
    rng = random.Random(seed)
    setting = random_setting(rng)
    baskets = setting["baskets"]
    offset, effect = rng.choice([0, 1e12]), rng.choice([3, 20, 1e9])
    targets = [
        rng.choice([None, math.nan, math.inf])
        if rng.random() < 0.1
        else offset + round(rng.gauss(0, 3), 1) + effect * ("a" in basket)
        for basket in baskets
    ]
    weights = setting.get("weights", [1] * len(baskets))
    groups = setting.get("groups", ["all"] * len(baskets))
    options = {"min_support": 0.2} | some_options(
        rng, 0.3, delta=[1.0], alpha=[0.5], kind=["closed"], top_k=[9], min_length=[2]
    )
    data, layout = lay_out(baskets, setting["layout"], y=targets, times=weights, store=groups)
    result = sqlmine.numeric_rules(
        warehouse.adopt(data), target="y", weight="times", by="store", **layout, **options
    )
    expected = {}
    for group in set(groups):
        own = [weight * (theirs == group) for weight, theirs in zip(weights, groups, strict=True)]
        for items, row in brute_force(baskets, targets, own, **options).items():
            expected[group, items] = row
    found = {(row["store"], tuple(row["antecedent"])): row for row in rows_of(result)}
    assert found.keys() == expected.keys()
    for key, row in expected.items():
        for name, value in row.items():
            close = None if value is None else pytest.approx(value, rel=1e-8, abs=1e-12)
            assert found[key][name] == close, (key, name)
    assert any("missing or infinite 'y'" in note for note in result.info["notes"])


def test_medians_are_exact_however_the_values_are_spread():
    rng = random.Random(0)
    spreads = {
        "even": [rng.random() for _ in range(500)],
        "outlier": [rng.random() for _ in range(99)] + [1e90],
        "middle in a gap": [-5.0, -4.99, 7.0, 7.01],
        "ties": [float(rng.randrange(3)) for _ in range(101)],
        "constant": [0.1] * 6,
        "tiny": [0.0, 1e-323, 2e-323],
        "single": [3.0],
    }
    kinds = [kind for kind, values in spreads.items() for _ in values]
    found = mine(kinds, [value for values in spreads.values() for value in values], min_count=1)
    assert {row["antecedent"][0]: row["median"] for row in rows_of(found)} == {
        f"kind={kind}": statistics.median(values) for kind, values in spreads.items()
    }


def test_a_difference_of_seven_against_a_delta_of_five():
    def shaped(n, mean, deviation):
        x = np.arange(n)
        return list(mean + deviation * (x - x.mean()) / x.std(ddof=1))

    targets = shaped(50, 23, 3.5) + shaped(250, 30, 6.5)
    [row] = rows_of(mine(["x"] * 50 + [None] * 250, targets, delta=5, alpha=0.05))
    assert list(row) == [
        "antecedent",
        "count",
        "mean",
        "median",
        "std",
        "rest_mean",
        "z",
        "p_value",
    ]
    assert round(row["z"], 2) == -3.11
    assert row["p_value"] == pytest.approx(norm.sf(-row["z"]), rel=1e-9)


def test_p_values_are_right_far_into_the_tail():
    gaps = [0, 0.1, 1, 2, 2.12, 2.13, 3, 8, 25, 40]
    lines = [(g, k, y + g * (k == "x")) for g in gaps for k in ("x", None) for y in (-0.5, 0.5)]
    data = pa.table(dict(zip("gky", map(list, zip(*lines, strict=True)), strict=True)))
    rows = rows_of(sqlmine.numeric_rules(data, columns="k", by="g", target="y", min_count=1))
    expected = [2 * norm.sf(gap * math.sqrt(2)) for gap in gaps]
    assert [row["p_value"] for row in rows] == pytest.approx(expected, rel=1e-10, abs=0)


def test_without_spread_z_is_infinite_or_undefined():
    apart = rows_of(mine(list("aaabbb"), [0.1] * 3 + [0.7] * 3, min_count=1))
    assert [(r["std"], r["z"], r["p_value"]) for r in apart] == [
        (0, -math.inf, 0),
        (0, math.inf, 0),
    ]
    assert [r["z"] for r in rows_of(mine(list("aaabbb"), [0.1] * 6, min_count=1))] == [None, None]
    [alone] = rows_of(mine(["a"], [2], min_count=1))
    assert (alone["mean"], alone["std"], alone["rest_mean"], alone["z"]) == (2, None, None, None)


def test_empty_results_say_why():
    for result in (mine([], []), mine(["a"], [None]), mine(list("ab") * 5, range(10), alpha=0.01)):
        assert result.to_arrow().shape == (0, 8)
        assert result.info["notes"][-1].startswith(("No rules", "The data holds no"))


def test_the_target_is_never_an_item():
    data = pa.table({"a": [1, 1, 0, 0], "y": [1, 2, 3, 5]})
    for layout in ({}, {"columns": ["a", "y"]}):
        result = sqlmine.numeric_rules(data, target="y", one_hot=True, min_count=1, **layout)
        assert [row["antecedent"] for row in rows_of(result)] == [["a"]]


def test_bins_ranges_and_absences_cover_the_right_cases():
    data = pa.table({"x": range(40), "k": list("ab") * 20, "y": [i * i for i in range(40)]})
    options = {"columns": ["x", "k"], "target": "y", "max_length": 1}
    result = sqlmine.numeric_rules(data, bins=4, max_range_support=0.5, absent="k=a", **options)
    y = np.arange(40) ** 2
    spans = [(0, 10), (10, 20), (20, 30), (30, 40), (0, 20), (10, 30), (20, 40)]
    covered = [y[low:high] for low, high in spans] + [y[::2], y[1::2], y[1::2]]
    rows = rows_of(result)
    assert sorted(row["mean"] for row in rows) == pytest.approx(sorted(map(np.mean, covered)))
    assert rows_of(sqlmine.numeric_rules(data, coding=result.model, **options)) == rows


def test_the_chart_shows_the_gap_between_the_means():
    chart = mine(list("aaabbb"), [1, 2, 3, 7, 8, 9], min_count=1).plot()
    assert [bar["x"] for bar in chart.spec["data"]["values"]] == [-6, 6]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"basket": "b", "item": "i", "target": "y"}, "differ in 'y'"),
        ({"basket": "b", "item": "y", "target": "y"}, "cannot also be"),
        ({"columns": "y", "target": "y"}, "other than the target"),
        ({"columns": "i", "target": "y", "prune_ranges": True}, "pruned by count"),
        ({"columns": "b", "target": "i"}, "must be numeric"),
        ({"item": "i", "target": "y"}, "name the basket"),
        ({"columns": "i", "target": "huge"}, "Scale it down"),
    ],
)
def test_refusals(options, message):
    data = pa.table({"b": [1, 1], "i": ["p", "q"], "y": [1, 2], "huge": [1e200, 0]})
    with pytest.raises(InputError, match=message):
        sqlmine.numeric_rules(data, **options)
