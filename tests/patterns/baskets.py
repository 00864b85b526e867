"""Makes baskets, lays them out as tables, and compares what is mined with the oracle."""

import random

import pyarrow as pa
import pytest

import sqlmine
from tests.patterns import oracle

LAYOUTS = ["lines", "two_keys", "list", "slots", "one_hot"]
OPERATIONS = ["itemsets", "rules"]


def letters(text):
    """`"ab c"` is a basket of a and b, and a basket of c."""
    return [list(word) for word in text.split()]


def random_baskets(rng, size=60, items="abcdefgh"):
    """Baskets with a planted pattern, repeated and missing items, and an empty one."""
    chances = {item: rng.uniform(0.1, 0.7) for item in items}
    planted = rng.sample(list(items), 3)
    baskets = [[]]
    for _ in range(size - 1):
        basket = [item for item in items if rng.random() < chances[item]]
        basket += planted * (rng.random() < 0.3) + [None] * (rng.random() < 0.1)
        # The second planted item never comes without the first, so some sets are not closed.
        basket += planted[:1] * (planted[1] in basket)
        rng.shuffle(basket)
        baskets.append(basket)
    return baskets


def lay_out(baskets, layout="lines", **per_basket):
    """An Arrow table with further columns of one value to a basket, and the options to read it."""
    items = [item for basket in baskets for item in basket if item is not None]
    item_type = pa.array(items).type if items else pa.string()
    owners = list(range(len(baskets)))
    if layout in ("lines", "two_keys"):
        lines = [(owner, item) for owner in owners for item in baskets[owner] or [None]]
        random.Random(0).shuffle(lines)
        owners = [owner for owner, _ in lines]
        if layout == "lines":
            keys = {"id": pa.array(owners, pa.int64())}
        else:
            keys = {
                "till": pa.array([str(owner % 12) for owner in owners], pa.string()),
                "receipt": pa.array([owner // 12 for owner in owners], pa.int64()),
            }
        columns = keys | {"product": pa.array([item for _, item in lines], item_type)}
        options = {"basket": list(keys), "item": "product"}
    elif layout == "list":
        columns = {"products": pa.array(baskets, pa.list_(item_type))}
        options = {"item": "products"}
    elif layout == "slots":
        width = max([2, *map(len, baskets)])
        padded = [basket + [None] * (width - len(basket)) for basket in baskets]
        columns = {f"slot {i}": pa.array([b[i] for b in padded], item_type) for i in range(width)}
        options = {"item": list(columns)}
    else:
        names = sorted(set(items), reverse=True) or ["a"]
        columns = {name: pa.array([name in b for b in baskets], pa.bool_()) for name in names}
        options = {"columns": names, "one_hot": True}
    further = {name: [values[owner] for owner in owners] for name, values in per_basket.items()}
    return pa.table(columns | further), options


def mine(warehouse, operation, baskets, layout="lines", weights=None, groups=None, **options):
    further = {}
    if weights is not None:
        further["times"], options["weight"] = weights, "times"
    if groups is not None:
        further["store"], options["by"] = groups, ["store"]
    table, layout_options = lay_out(baskets, layout, **further)
    return getattr(sqlmine, operation)(warehouse.adopt(table), **layout_options, **options)


def expect(operation, baskets, weights=None, groups=None, **options):
    """The oracle's rows. Each group is mined by itself."""
    if groups is None:
        return getattr(oracle, operation)(baskets, weights, **options)
    rows = []
    for group in sorted(set(groups), key=lambda group: (group is None, group)):
        members = [i for i, theirs in enumerate(groups) if theirs == group]
        own_weights = [weights[i] if weights else 1 for i in members]
        found = expect(operation, [baskets[i] for i in members], own_weights, **options)
        rows += [{"store": group, **row, "baskets": sum(own_weights)} for row in found]
    return rows


def rows_of(result):
    return result.to_arrow().to_pylist()


def counts_of(result):
    """`{"ab": 2}`, for itemsets of letters."""
    return {"".join(row["items"]): row["count"] for row in rows_of(result)}


def assert_rows(result, expected, context=""):
    """The same rows and columns in the same order."""

    def exact(rows):
        return [[(k, v) for k, v in row.items() if not isinstance(v, float)] for row in rows]

    def floats(rows):
        return [value for row in rows for value in row.values() if isinstance(value, float)]

    found = rows_of(result)
    ours, theirs = exact(found), exact(expected)
    if ours != theirs:
        our_set, their_set = set(map(repr, ours)), set(map(repr, theirs))
        pytest.fail(
            f"{len(ours)} rows, expected {len(theirs)}. {context}\n"
            f"missing: {sorted(their_set - our_set)[:3]}\n"
            f"unexpected: {sorted(our_set - their_set)[:3]}\n"
            f"first difference: {[p for p in zip(ours, theirs, strict=False) if p[0] != p[1]][:1]}"
        )
    assert floats(found) == pytest.approx(floats(expected), rel=1e-9, abs=1e-12), context


def check(warehouse, operation, baskets, layout="lines", weights=None, groups=None, **options):
    """Mine, compare with the oracle, and give the rows."""
    expected = expect(operation, baskets, weights, groups, **options)
    result = mine(warehouse, operation, baskets, layout, weights, groups, **options)
    assert_rows(result, expected, f"{operation} on {layout} with {options}")
    return expected


def random_setting(rng):
    """Baskets in any layout, perhaps with weights and groups, as arguments of `check`."""
    baskets = random_baskets(rng)
    setting = {"baskets": baskets, "layout": rng.choice(LAYOUTS)}
    if rng.random() < 0.4:
        setting["weights"] = [rng.choice([0, 1, 1, 2, 5]) for _ in baskets]
    if rng.random() < 0.4:
        setting["groups"] = [rng.choice(["north", "north", "east", None]) for _ in baskets]
    return setting


def some_options(rng, chance, **choices):
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < chance}
