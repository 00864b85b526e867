"""The oracle's shortcuts, against plain enumeration."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tests.patterns import oracle
from tests.patterns.baskets import letters, random_baskets


@pytest.mark.parametrize("seed", range(3))
def test_bitsets_agree_with_counting_every_subset(seed):
    rng = random.Random(seed)
    baskets = random_baskets(rng)
    weights = [rng.randrange(4) for _ in baskets]
    counts = Counter()
    for basket, weight in zip(baskets, weights, strict=True):
        items = sorted(set(basket) - {None})
        for size in range(1, len(items) + 1):
            counts.update(dict.fromkeys(combinations(items, size), weight))
    frequent = {items: count for items, count in counts.items() if count >= 6}
    assert oracle.itemsets(baskets, weights, min_count=6) == oracle.itemset_rows(
        frequent, sum(weights)
    )
    intersections = oracle.Baskets(baskets, weights).closed(lambda count: count >= 6)
    assert oracle.itemsets(baskets, weights, min_count=6, kind="closed") == oracle.itemset_rows(
        intersections, sum(weights)
    )


def test_known_counts():
    baskets = letters("abc abcd bce acde de")
    found = [oracle.itemsets(baskets, min_count=2, kind=k) for k in ("all", "closed", "maximal")]
    assert list(map(len, found)) == [14, 9, 4]
    assert len(oracle.rules(letters("abcdef"), min_count=1, min_confidence=0)) == 602
