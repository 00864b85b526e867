import random
from collections import Counter

import pytest

import sqlmine
from sqlmine.errors import LimitError
from tests.patterns.baskets import letters, mine, random_baskets, random_setting, rows_of


def tree(baskets, weights=None, min_count=1, top_k=None):
    """A node is a prefix of a basket's frequent items."""
    weighted = [
        (set(basket) - {None}, weight)
        for basket, weight in zip(baskets, weights or [1] * len(baskets), strict=True)
        if weight
    ]
    counts, prefixes = Counter(), Counter()
    for basket, weight in weighted:
        counts.update(dict.fromkeys(basket, weight))
    order = sorted((i for i in counts if counts[i] >= min_count), key=lambda i: (-counts[i], i))
    for basket, weight in weighted:
        path = tuple(place for place, item in enumerate(order[:top_k]) if item in basket)
        prefixes.update({path[: end + 1]: weight for end in range(len(path))})
    nodes = {prefix: node for node, prefix in enumerate(sorted(prefixes), 1)}
    return [
        {
            "node": node,
            "parent": nodes.get(prefix[:-1]),
            "item": order[prefix[-1]],
            "count": prefixes[prefix],
            "depth": len(prefix),
        }
        for prefix, node in nodes.items()
    ]


def test_a_tree_by_hand(warehouse):
    result = mine(warehouse, "fp_tree", letters("abc ab acc bz a"), min_count=2)
    assert [tuple(row.values()) for row in rows_of(result)] == [
        (1, None, "a", 4, 1),
        (2, 1, "b", 2, 2),
        (3, 2, "c", 1, 3),
        (4, 1, "c", 1, 2),
        (5, None, "b", 1, 1),
    ]
    assert result.info["compression_ratio"] == 9 / 5


@pytest.mark.parametrize("seed", range(10))
def test_against_prefixes(warehouse, seed):
    rng = random.Random(seed)
    setting = random_setting(rng)
    options = {"min_count": rng.choice([1, 8, 20]), "top_k": rng.choice([None, None, 4])}
    baskets = setting["baskets"]
    weights = setting.get("weights", [1] * len(baskets))
    groups = setting.get("groups", [0] * len(baskets))
    expected = []
    for group in sorted(set(groups), key=lambda group: (group is None, group)):
        own = [weight * (g == group) for weight, g in zip(weights, groups, strict=True)]
        beside = {"store": group, "baskets": sum(own)} if "groups" in setting else {}
        expected += [row | beside for row in tree(baskets, own, **options)]
    assert rows_of(mine(warehouse, "fp_tree", **setting, **options)) == expected


@pytest.mark.parametrize("items", [100, 200])
def test_two_masks_and_lists(warehouse, items):
    baskets = random_baskets(random.Random(1), 30, range(items))
    assert rows_of(mine(warehouse, "fp_tree", baskets, min_count=2)) == tree(baskets, min_count=2)


def test_limit(warehouse):
    with pytest.raises(LimitError, match="has 3 nodes"):
        mine(warehouse, "fp_tree", letters("ab c"), min_count=1, max_results=2)


@pytest.mark.parametrize(("text", "note"), [("", "no baskets"), ("a b", "No item reaches")])
def test_empty(warehouse, text, note):
    result = mine(warehouse, "fp_tree", letters(text))
    assert result.to_arrow().column_names == ["node", "parent", "item", "count", "depth"]
    assert not rows_of(result)
    assert result.info["compression_ratio"] is None
    assert note in result.info["notes"][0]


def test_labels(warehouse):
    data = warehouse.sql("select 1 as id, 7 as product, 'tea' as name")
    result = sqlmine.fp_tree(data, basket="id", item="product", item_label="name", min_count=1)
    assert [(row["item"], row["label"]) for row in rows_of(result)] == [(7, "tea")]
