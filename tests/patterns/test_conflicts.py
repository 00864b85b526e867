"""The search with `Lines.conflicts`, against filtering every frequent set."""

import random
from itertools import combinations

import pyarrow as pa
import pytest

from sqlmine.core.operation import running
from sqlmine.errors import InputError, LimitError
from sqlmine.patterns.kernel import baskets as encoding
from sqlmine.patterns.kernel import search
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.mining import Miner
from sqlmine.patterns.options import MiningOptions
from tests.patterns import oracle
from tests.patterns.baskets import lay_out, random_baskets, some_options


def mined(warehouse, baskets, conflicts, **given):
    table, layout = lay_out(baskets)
    options = MiningOptions.parse(layout | given)
    with running(warehouse.adopt(table)) as run:
        pairs = pa.table({"item": [a for a, _ in conflicts], "other": [b for _, b in conflicts]})
        miner = Miner(read_lines(run, options).with_conflicts(run.upload(pairs)), options)

        def attempt(best):
            found = miner.search(miner.threshold, options.min_length, best=best, only_best=True)
            return found, found.sets

        k = options.top_k
        found, sets = miner.top(k, miner.threshold, attempt, ["items"]) if k else attempt(None)
        names = {r["code"]: r["item"] for r in run.collect(found.dictionary, "names").to_pylist()}
        rows = run.collect(sets, "sets").to_pylist()
    return sorted((tuple(names[code] for code in row["items"]), row["count"]) for row in rows)


def expected(baskets, conflicts, kind, min_count, max_length=None, require=(), top_k=None):
    data = oracle.Baskets(baskets)
    every = data.frequent(list(data.holders), lambda count: count >= min_count, max_length)
    free = {s: n for s, n in every.items() if not any(a in s and b in s for a, b in conflicts)}
    absorbed = {
        subset
        for items, count in free.items()
        for subset in combinations(items, len(items) - 1)
        if kind == "maximal" or (kind == "closed" and free.get(subset) == count)
    }
    kept = [(s, n) for s, n in free.items() if s not in absorbed and set(require) <= set(s)]
    return sorted(sorted(kept, key=lambda row: (-row[1], len(row[0]), row[0]))[:top_k])


@pytest.mark.parametrize("seed", range(24))
def test_sets_are_judged_among_those_free_of_conflicts(warehouse, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setitem(search.LEAST_SIBLINGS_TO_LOOK_AHEAD, "closed", 1)
    monkeypatch.setitem(search.LEAST_SIBLINGS_TO_LOOK_AHEAD, "maximal", 1)
    if seed % 2:
        monkeypatch.setattr(encoding, "MOST_MASK_ITEMS", 0)
    # x and y always come with a, and z is everywhere, so all are perfect extensions.
    baskets = [[*b, "z", *"xy" * ("a" in b)] for b in random_baskets(rng, 30, "abcdef")]
    conflicts = rng.sample(list(combinations("abcdefxyz", 2)), 4) + [("y", "x")] * (seed % 4 < 2)
    options = {"kind": ["all", "closed", "maximal"][seed % 3], "min_count": rng.choice([1, 3, 6])}
    options |= some_options(rng, 0.3, max_length=[2, 4], require=["a", "x", "z"], top_k=[3, 40])
    assert mined(warehouse, baskets, conflicts, **options) == expected(
        baskets, conflicts, **options
    )


def test_required_items_that_conflict_are_refused(warehouse):
    with pytest.raises(InputError, match="'a' and 'b' can never be in one itemset"):
        mined(warehouse, [["a", "b"]], [("b", "a")], require=["a", "b"])


def test_a_wide_basket_proves_no_runaway_if_its_items_conflict(warehouse, monkeypatch):
    monkeypatch.setattr(search, "LEAST_CANDIDATES_TO_CHECK", 0)
    items = list("abcdefghijkl")
    baskets = [items, *([item] for item in items)]
    conflicts = list(combinations(items, 2))
    assert len(mined(warehouse, baskets, conflicts, min_count=1, max_results=12)) == 12
    with pytest.raises(LimitError):
        mined(warehouse, baskets, conflicts[:1], min_count=1, max_results=500)
