"""Data past the sizes at which items no longer fit one or two 64-bit words, and huge baskets."""

import math
import random

import pytest

import sqlmine
from tests.patterns import oracle
from tests.patterns.baskets import assert_rows, check, mine, rows_of

KINDS = ["all", "closed", "maximal"]


def sparse(rng, items):
    """Every item is in at least three baskets, among patterns drawn from the whole range."""
    baskets = []
    for _ in range(3):
        order = rng.sample(range(items), items)
        baskets += [order[start : start + 4] for start in range(0, items, 4)]
    baskets += [[0, 1, items // 2, items - 2, items - 1]] * 3
    for _ in range(items // 6):
        pattern = rng.sample(range(items), rng.randint(2, 6))
        for _ in range(rng.randint(2, 6)):
            kept = [item for item in pattern if rng.random() < 0.9]
            baskets.append(kept + rng.sample(range(items), 2))
    return baskets


def all_partners(rng, items):
    """Every pair is frequent at count 2, so no order of the items gives the first few partners.

    The baskets are lines of a plane modulo a prime, where two points share exactly one line.
    """
    prime = 13
    points = rng.sample([(x, y) for x in range(prime) for y in range(prime)], items)
    lines = {}
    for item, (x, y) in enumerate(points):
        lines.setdefault(("upright", x), []).append(item)
        for slope in range(prime):
            lines.setdefault((slope, (y - slope * x) % prime), []).append(item)
    # A line counts once, and each of its pairs once more, so few larger sets are frequent.
    pairs = [[a, b] for a in range(items) for b in range(a)]
    patterns = [rng.sample(range(items), rng.randint(3, 6)) for _ in range(40)]
    return [*lines.values(), *pairs, *patterns, *patterns[:20]]


def with_hubs(rng, partners):
    """Three items go with each of many others."""
    hubs = [partners, partners + 1, partners + 2]
    baskets = []
    for item in range(partners):
        friends = rng.sample(range(partners), 2)
        for _ in range(3):
            baskets.append([item, hubs[0], *rng.sample(hubs, 2), *rng.sample(friends, 1)])
    return baskets


@pytest.mark.parametrize("items", [62, 63, 64, 65, 126, 127, 129, 650])
def test_many_frequent_items(warehouse, items):
    found = check(warehouse, "itemsets", sparse(random.Random(items), items), min_count=3)
    assert sum(row["length"] == 1 for row in found) == items
    assert max(row["length"] for row in found) >= 4


@pytest.mark.parametrize("items", [70, 140, 650])
@pytest.mark.parametrize(
    ("operation", "options"),
    [
        ("itemsets", {"kind": "closed"}),
        ("itemsets", {"kind": "maximal"}),
        ("itemsets", {"top_k": 30, "min_length": 3}),
        ("rules", {"non_redundant": True, "metrics": ["improvement"]}),
    ],
    ids=str,
)
def test_options_with_many_items(warehouse, items, operation, options):
    baskets = sparse(random.Random(items), items)
    assert check(warehouse, operation, baskets, "list", min_count=3, **options)


@pytest.mark.parametrize("kind", KINDS)
def test_weights_and_groups_with_many_items(warehouse, kind):
    rng = random.Random(9)
    parts = {"few": sparse(rng, 12), "some": with_hubs(rng, 70), None: sparse(rng, 200)}
    baskets = [basket for part in parts.values() for basket in part]
    groups = [group for group, part in parts.items() for _ in part]
    weights = [rng.choice([0, 1, 1, 2]) for _ in baskets]
    assert check(warehouse, "itemsets", baskets, "lines", weights, groups, min_count=3, kind=kind)


@pytest.mark.parametrize("partners", [70, 140])
@pytest.mark.parametrize("kind", KINDS)
def test_a_few_items_with_many_partners(warehouse, partners, kind):
    baskets = with_hubs(random.Random(partners), partners)
    assert check(warehouse, "itemsets", baskets, min_count=2, kind=kind)
    assert check(warehouse, "itemsets", baskets, min_count=2, kind=kind, require=[partners + 1])


@pytest.mark.parametrize(
    ("items", "kind"), [(64, "all"), (66, "closed"), (70, "maximal"), (135, "all"), (130, "closed")]
)
def test_every_item_has_many_partners(warehouse, items, kind):
    baskets = all_partners(random.Random(items), items)
    found = check(warehouse, "itemsets", baskets, min_count=2, kind=kind)
    assert max(row["length"] for row in found) >= 5
    if kind == "all":
        assert sum(row["length"] == 2 for row in found) == math.comb(items, 2)


HUGE = 1010


def ordinary_baskets():
    rng = random.Random(10)
    return [[item] for item in range(HUGE + 20)] * 3 + sparse(rng, 60) + [[5, 700, HUGE + 1]] * 3


@pytest.mark.parametrize(
    ("operation", "options"),
    [("itemsets", {}), ("itemsets", {"kind": "closed"}), ("rules", {"min_confidence": 0.3})],
    ids=str,
)
def test_a_huge_basket_below_the_threshold_adds_to_the_counts(warehouse, operation, options):
    baskets = [list(range(HUGE)), *ordinary_baskets()]
    weights = [2] + [1] * (len(baskets) - 1)
    assert check(warehouse, operation, baskets, weights=weights, min_count=3, **options)


def test_huge_baskets_that_are_frequent_only_together(warehouse):
    baskets = [list(range(HUGE)), list(range(HUGE - 5, 2 * HUGE))]
    baskets += [[item] for item in range(2 * HUGE)] + [[3, 4, HUGE + 7]]
    found = check(warehouse, "itemsets", baskets, min_count=2, max_length=5)
    assert found[-1]["items"] == list(range(HUGE - 5, HUGE))


def test_a_huge_basket_at_the_threshold(warehouse):
    huge = list(range(HUGE))
    baskets = [huge, *ordinary_baskets()]
    weights = [3] + [1] * (len(baskets) - 1)
    options = {"weights": weights, "min_count": 3}
    with pytest.raises(sqlmine.LimitError):
        mine(warehouse, "itemsets", baskets, **options)

    pairs = mine(warehouse, "itemsets", baskets, min_length=2, max_length=2, **options)
    assert len(pairs) == math.comb(HUGE, 2) + 2
    above = oracle.itemsets(baskets, weights, min_count=4, min_length=2, max_length=2)
    assert_rows(pairs.where("count > 3"), above)

    closed = oracle.Baskets(baskets, weights).closed(lambda count: count >= 3)
    result = mine(warehouse, "itemsets", baskets, kind="closed", **options)
    assert_rows(result, oracle.itemset_rows(closed, sum(weights)))

    maximal = rows_of(mine(warehouse, "itemsets", baskets, kind="maximal", **options))
    alone = [[item] for item in range(HUGE, HUGE + 20) if item != HUGE + 1]
    assert [row["items"] for row in maximal] == [*alone, [5, 700, HUGE + 1], huge]


@pytest.mark.parametrize(("operation", "kind"), [("rules", "all"), ("itemsets", "closed")])
def test_one_thread_and_two_give_the_same_rows(operation, kind):
    # Enough lines for several row groups, which is what threads share out.
    lines = """select line // 6 as id, hash(line) % (3 + line % 6 * 30) as product
               from range(400000) as lines(line)"""
    results = []
    for threads in (1, 2):
        with sqlmine.connect(threads=threads) as warehouse:
            options = {"min_confidence": 0.1} if operation == "rules" else {}
            result = getattr(sqlmine, operation)(
                warehouse.sql(lines),
                basket="id",
                item="product",
                min_count=40,
                kind=kind,
                **options,
            )
            results.append(result.to_arrow())
    assert results[0].num_rows > 1000
    assert results[0] == results[1]
