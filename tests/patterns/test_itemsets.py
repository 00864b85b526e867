import random
from collections import Counter

import pytest

import sqlmine
from tests.patterns.baskets import (
    check,
    counts_of,
    letters,
    mine,
    random_baskets,
    random_setting,
    rows_of,
    some_options,
)

KINDS = ["all", "closed", "maximal"]


@pytest.mark.parametrize(("kind", "size"), [("all", 14), ("closed", 9), ("maximal", 4)])
def test_kinds(warehouse, kind, size):
    baskets = letters("abc abcd bce acde de")
    assert len(check(warehouse, "itemsets", baskets, min_count=2, kind=kind)) == size


@pytest.mark.parametrize(("count", "size", "support"), [(7, 100, 0.07), (15, 29, 15 / 29)])
def test_a_support_exactly_at_the_threshold_passes(warehouse, count, size, support):
    baskets = letters("ab " * count + "c " * (size - count))
    result = mine(warehouse, "itemsets", baskets, min_support=support)
    assert counts_of(result)["ab"] == count
    assert (result.info["baskets"], result.info["min_count"]) == (size, count)
    grouped = mine(warehouse, "itemsets", baskets, groups=[1] * size, min_support=support)
    assert counts_of(grouped)["ab"] == count
    assert "ab" not in counts_of(mine(warehouse, "itemsets", baskets, min_support=support + 1e-12))


@pytest.mark.parametrize(
    ("kind", "counts"),
    [("all", {"y": 3, "x": 2, "xy": 2}), ("closed", {"y": 3, "xy": 2}), ("maximal", {"xy": 2})],
)
def test_an_item_in_every_basket_is_reported(warehouse, kind, counts):
    result = mine(warehouse, "itemsets", letters("xy xy y"), min_count=1, kind=kind)
    assert counts_of(result) == counts


@pytest.mark.parametrize(("others", "least"), [(10, 5), (676, 7)])
def test_the_default_is_one_percent_and_five_baskets(warehouse, others, least):
    baskets = letters("a " * least + "b " * (least - 1) + "c " * others)
    assert counts_of(mine(warehouse, "itemsets", baskets)) == {"c": others, "a": least}


def test_an_item_exactly_at_max_item_support_stays(warehouse):
    baskets = letters("ab ab a c")
    result = mine(warehouse, "itemsets", baskets, min_count=1, max_item_support=0.5)
    assert [(row["items"], row["support"]) for row in rows_of(result)] == [
        (["b"], 0.5),
        (["c"], 0.25),
    ]


def test_there_is_no_default_length_cap(warehouse):
    assert len(check(warehouse, "itemsets", letters("abcdefghijkl " * 2), min_count=2)) == 4095


def test_forty_items_in_two_equal_baskets(warehouse):
    baskets = [list(range(40))] * 2
    with pytest.raises(sqlmine.LimitError, match="max_length"):
        mine(warehouse, "itemsets", baskets, min_count=2)
    for kind in ("closed", "maximal"):
        [only] = rows_of(mine(warehouse, "itemsets", baskets, min_count=2, kind=kind))
        assert (only["items"], only["count"]) == (baskets[0], 2)
    assert len(mine(warehouse, "itemsets", baskets, min_count=2, max_length=2)) == 820


def test_forty_baskets_that_each_lack_one_item(warehouse):
    baskets = [[item for item in range(40) if item != lacking] for lacking in range(40)]
    result = mine(warehouse, "itemsets", baskets, min_count=1, kind="maximal")
    assert [row["items"] for row in rows_of(result)] == sorted(baskets)


def test_max_results_is_the_most_that_is_allowed(warehouse):
    baskets = letters("abcde")
    assert len(mine(warehouse, "itemsets", baskets, min_count=1, max_results=31)) == 31
    with pytest.raises(sqlmine.LimitError, match="max_results"):
        mine(warehouse, "itemsets", baskets, min_count=1, max_results=30)


def test_a_runaway_group_is_named(warehouse):
    baskets, groups = letters("ab abcdefghij"), ["calm", "runaway"]
    with pytest.raises(sqlmine.LimitError, match="runaway"):
        mine(warehouse, "itemsets", baskets, groups=groups, min_count=1, max_results=100)


def test_info_describes_each_level(warehouse):
    result = mine(warehouse, "itemsets", random_baskets(random.Random(1)), min_count=5)
    levels = result.info["levels"]
    assert [level["level"] for level in levels] == list(range(1, len(levels) + 1))
    found = {level["level"]: level["frequent"] for level in levels if level["frequent"]}
    assert found == Counter(row["length"] for row in rows_of(result))
    assert all(level["candidates"] >= level["frequent"] for level in levels)
    assert all(level["seconds"] >= 0 for level in levels)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "options",
    [
        {"min_count": 4, "min_support": 0.15},
        {"min_count": 9, "min_support": 0.05},
        {"min_count": 4, "min_length": 3},
        {"min_count": 4, "max_length": 1},
        {"min_count": 4, "max_length": 3},
        {"min_count": 4, "require": ["b", "e"]},
        {"min_count": 4, "exclude": ["b", "absent"]},
        {"min_count": 4, "max_item_support": 0.55},
        {"top_k": 17},
        {"top_k": 9, "min_length": 3, "require": ["c"]},
        {"top_k": 5000},
    ],
    ids=str,
)
def test_each_option(warehouse, kind, options):
    assert check(warehouse, "itemsets", random_baskets(random.Random(2)), kind=kind, **options)


@pytest.mark.parametrize("seed", range(45))
def test_options_together(warehouse, seed):
    rng = random.Random(seed)
    options = some_options(rng, 0.6, min_support=[0.05, 0.1, 0.25], min_count=[1, 2, 4])
    options |= some_options(
        rng,
        0.3,
        top_k=[1, 6, 40],
        min_length=[2, 3],
        max_length=[3, 4],
        require=[["a"], ["h"], ["c", "d"]],
        exclude=[["b"], ["e", "f"]],
        max_item_support=[0.6, 0.75],
    )
    check(warehouse, "itemsets", **random_setting(rng), kind=KINDS[seed % 3], **options)
