import datetime
import random
from collections import Counter
from itertools import combinations

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.errors import InputError
from tests.patterns import oracle
from tests.patterns.baskets import (
    LAYOUTS,
    assert_rows,
    counts_of,
    expect,
    lay_out,
    letters,
    mine,
    random_baskets,
    rows_of,
)


def people(rng, size=80):
    ages = [rng.randrange(18, 80) for _ in range(size - 3)] + [None] * 3
    return {
        "age": ages,
        "income": [(age or 40) * 2 + rng.randrange(40) for age in ages],
        "plan": [rng.choice("aaaaaabbbbbcde") if age else None for age in ages],
    }


def spans_of(name, values, cuts, most=0):
    """Each bin and range as an item, with the rows that lie within its bounds."""
    edges = [float("-inf"), *cuts, float("inf")]
    known = [i for i, value in enumerate(values) if value is not None]
    spans = {}
    for low, high in combinations(edges, 2):
        rows = {i for i in known if low < values[i] <= high}
        is_bin = edges.index(high) == edges.index(low) + 1
        if is_bin or (len(rows) / len(values) <= most and len(rows) < len(known)):
            label = f"{name}=({low:g}, {high:g}{')' if high == edges[-1] else ']'}"
            spans[label] = (name, low, high, rows)
    return spans


def described(data, model, most=0):
    spans = {}
    for name, cuts in model.cuts.items():
        spans |= spans_of(name, data[name], cuts, most)
    baskets = [
        [item for item, span in spans.items() if i in span[3]] + [plan and f"plan={plan}"]
        for i, plan in enumerate(data["plan"])
    ]
    return baskets, spans


def outdone(row, rows, spans):
    sides = [side for side in ("items", "antecedent", "consequent") if side in row]
    for other in rows:
        changed = [side for side in sides if other[side] != row[side]]
        if len(changed) != 1:
            continue
        ours, theirs = set(row[changed[0]]), set(other[changed[0]])
        if len(ours - theirs) != 1 or len(theirs - ours) != 1 or (ours ^ theirs) - set(spans):
            continue
        a, b = spans[(ours - theirs).pop()], spans[(theirs - ours).pop()]
        if a[0] != b[0]:
            continue
        if a[1] <= b[1] and b[2] <= a[2] and other["count"] == row["count"]:
            return True
        wider = b[1] <= a[1] and a[2] <= b[2] and other["count"] > row["count"]
        if wider and changed == ["antecedent"] and other["confidence"] >= row["confidence"]:
            return True
    return False


@pytest.mark.parametrize("operation", ["itemsets", "rules"])
@pytest.mark.parametrize(
    ("seed", "most", "prune"), [(0, None, True), (1, 0.5, False), (2, 0.7, True), (3, 1, True)]
)
def test_bins_and_ranges(warehouse, operation, seed, most, prune):
    data = people(random.Random(seed))
    options = {"columns": list(data), "bins": 4, "max_range_support": most, "prune_ranges": prune}
    table = warehouse.adopt(pa.table(data))
    result = getattr(sqlmine, operation)(table, **options, min_count=6)
    assert result.model.cuts == sqlmine.discretize(table, bins=4).model.cuts
    baskets, spans = described(data, result.model, most or 0)

    def items(row):
        return row.get("items") or row["antecedent"] + row["consequent"]

    rows = [
        row
        for row in getattr(oracle, operation)(baskets, min_count=6)
        if len({item.split("=")[0] for item in items(row)}) == len(items(row))
    ]
    kept = [row for row in rows if not (prune and outdone(row, rows, spans))]
    assert (len(kept) < len(rows)) == bool(most and prune)
    assert_rows(result, kept)
    best = getattr(sqlmine, operation)(table, **options, min_count=6, top_k=25)
    counts = sorted(row["count"] for row in rows_of(best))
    assert counts == sorted(row["count"] for row in kept)[-25:]


def test_which_columns_are_binned(warehouse):
    start = datetime.date(2026, 1, 1)
    data = {
        "month": [i % 12 for i in range(26)],
        "flag": [i % 2 / 2 for i in range(26)],
        "size": [i % 13 for i in range(26)],
        "day": [start + datetime.timedelta(i) for i in range(26)],
        "name": [str(i) for i in range(26)],
    }
    table = warehouse.adopt(pa.table(data))

    def run(**options):
        return sqlmine.itemsets(table, columns=list(data), max_length=1, **options)

    assert list(run().model.cuts) == ["size", "day"]
    assert "'size' (5), 'day' (5)" in run().info["notes"][0]
    assert run(bins=0).model is None
    cuts = run(bins={"month": 2, "day": 0}).model.cuts
    assert {name: len(cut) for name, cut in cuts.items()} == {"month": 1, "size": 4}
    with pytest.raises(InputError, match="name"):
        run(bins={"name": 2})


def test_values_that_vary_only_after_the_first_rows(warehouse):
    table = warehouse.sql("select greatest(range, 20000) as x from range(60000)")
    assert list(sqlmine.itemsets(table, columns="x").model.cuts) == ["x"]


@pytest.mark.parametrize("layout", LAYOUTS[:4])
def test_attributes_with_items(warehouse, layout):
    rng = random.Random(4)
    data, baskets = people(rng), random_baskets(rng, 80, range(4))
    weights, groups = [rng.choice([0, 1, 3]) for _ in baskets], ["n", None] * 40
    table, options = lay_out(baskets, layout, **data, times=weights, store=groups)
    result = sqlmine.rules(
        warehouse.adopt(table),
        **options,
        columns=list(data),
        weight="times",
        by="store",
        min_count=9,
    )
    assert result.model.cuts == sqlmine.discretize(pa.table(data)).model.cuts
    both = [
        attributes + [str(item) for item in basket if item is not None]
        for attributes, basket in zip(described(data, result.model)[0], baskets, strict=True)
    ]
    assert_rows(result, expect("rules", both, weights, groups, min_count=9))


def test_attributes_must_agree_within_a_basket(warehouse):
    def run(plans, products="xy"):
        table = pa.table({"id": [7, 7], "product": list(products), "plan": plans})
        options = {"basket": "id", "item": "product", "columns": "plan", "min_count": 1}
        return sqlmine.itemsets(warehouse.adopt(table), **options, min_length=3)

    assert rows_of(run(["a", None]))[0]["items"] == ["plan=a", "x", "y"]
    with pytest.raises(InputError, match="basket 7 differ in 'plan'"):
        run(["a", "b"])
    with pytest.raises(InputError, match="'plan=a' would also stand for"):
        run(["a", "a"], ["x", "plan=a"])


@pytest.mark.parametrize("seed", range(3))
def test_pooling(warehouse, seed):
    rng = random.Random(seed)
    values = rng.choices(["(other)", "a", "b", "c", "d", None], [9, 9, 1, 1, 1, 2], k=100)
    weights = [rng.randrange(1, 4) for _ in values]
    counts, pooled = Counter(), Counter()
    for value, weight in zip(values, weights, strict=True):
        counts[value] += weight
    for value in set(values) - {None}:
        rare = counts[value] / sum(weights) < 0.15
        pooled[f"v={'((other))' if rare else value}"] += counts[value]
    table = warehouse.adopt(pa.table({"v": values, "w": weights}))
    result = sqlmine.itemsets(table, columns="v", weight="w", pool_under=0.15, min_count=1)
    assert counts_of(result) == pooled


@pytest.mark.parametrize("layout", LAYOUTS)
def test_absent(warehouse, layout):
    rng = random.Random(5)
    baskets = random_baskets(rng, items="abcde")
    weights, groups = [rng.randrange(3) for _ in baskets], ["n", None] * 30
    filled = [basket + [f"not {i}" for i in "ab" if i not in basket] for basket in baskets]
    result = mine(warehouse, "rules", baskets, layout, weights, groups, absent=["a", "b"])
    assert_rows(result, expect("rules", filled, weights, groups))


def test_tea_implies_no_coffee(warehouse):
    baskets = [["tea", "coffee"]] * 15 + [["tea"]] * 5 + [["coffee"]] * 75 + [[]] * 5
    options = {"absent": "coffee", "consequent": "not coffee", "min_confidence": 0}
    [rule] = rows_of(mine(warehouse, "rules", baskets, **options))
    assert (rule["antecedent"], rule["confidence"], rule["lift"]) == (["tea"], 0.25, 2.5)


def test_absent_numbers_strangers_and_clashes(warehouse):
    result = mine(warehouse, "itemsets", [[1], [2]], absent=[1, 9], min_count=1, max_length=1)
    assert counts_of(result) == {"1": 1, "2": 1, "not 1": 1, "not 9": 2}
    assert "No basket holds '9'" in result.info["notes"][0]
    with pytest.raises(InputError, match="'not a' would also stand for"):
        mine(warehouse, "itemsets", [*letters("a"), ["not a"]], absent="a")


def test_a_saved_coding_gives_new_data_the_same_items(warehouse, tmp_path):
    table = warehouse.adopt(pa.table(people(random.Random(6))))
    options = {"columns": ["age", "plan"], "min_count": 1, "max_length": 1, "prune_ranges": False}
    first = sqlmine.itemsets(table, **options, max_range_support=0.5, pool_under=0.2)
    first.model.save(tmp_path / "coding.json")
    new = warehouse.adopt(pa.table({"age": [5], "plan": ["unseen"]}))
    low, second = first.model.cuts["age"][:2]
    items = {f"age=(-inf, {low:g}]", f"age=(-inf, {second:g}]", "plan=(other)"}
    found = counts_of(sqlmine.itemsets(new, **options, coding=tmp_path / "coding.json"))
    assert set(found) == items <= set(counts_of(first))
    assert rows_of(first.model.apply(new)) == [{"age": f"(-inf, {low:g}]", "plan": "(other)"}]
    with pytest.raises(InputError, match="leave bins out"):
        sqlmine.itemsets(new, **options, coding=first.model, bins=3)


def test_groups_come_in_bin_order(warehouse):
    table = warehouse.adopt(pa.table({"x": [1, 7, 50, 200], "y": ["a"] * 4}))
    binned = sqlmine.discretize(table, cuts={"x": [5, 10, 100]})
    groups = [row["x"] for row in rows_of(sqlmine.itemsets(binned, columns="y", by="x", top_k=1))]
    assert groups == ["(-inf, 5]", "(5, 10]", "(10, 100]", "(100, inf)"]


@pytest.mark.parametrize("values", [[], [None], [1.5]])
def test_little_data(warehouse, values):
    table = warehouse.adopt(pa.table({name: pa.array(values, pa.float64()) for name in "xy"}))
    options = {"bins": {"x": 3}, "max_range_support": 1, "pool_under": 0.5, "min_count": 1}
    result = sqlmine.itemsets(table, columns=["x", "y"], max_length=1, **options)
    assert counts_of(result) == ({"x=(-inf, inf)": 1, "y=1.5": 1} if any(values) else {})


def test_rules_bring_their_bins_to_new_data(warehouse):
    old, new = people(random.Random(7)), people(random.Random(8))
    layout = {"columns": list(old)}
    rules = sqlmine.rules(warehouse.adopt(pa.table(old)), **layout)
    baskets = oracle.Baskets(described(new, rules.model)[0])
    scored = rows_of(sqlmine.score_rules(warehouse.adopt(pa.table(new)), **layout, rules=rules))
    assert len(scored) == len(rows_of(rules)) > 0
    for row in scored:
        assert row["count"] == baskets.count(row["antecedent"] + row["consequent"])


def test_a_sample_finds_the_same_bins(warehouse):
    table = warehouse.adopt(pa.table(people(random.Random(10))))
    options = {"columns": ["age", "plan"], "bins": 3, "pool_under": 0.2}
    sampled = sqlmine.itemsets(table, **options, sample=0.5)
    assert rows_of(sampled) == rows_of(sqlmine.itemsets(table, **options))
