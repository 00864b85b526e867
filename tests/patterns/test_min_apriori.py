import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.errors import InputError, LimitError
from tests.patterns.baskets import assert_rows, rows_of, some_options

LAYOUT = {"basket": "doc", "item": "word", "frequency": "n"}


def brute_force(
    lines, min_support, min_count=1, min_length=1, max_length=6, require=(), exclude=()
):
    cells, totals, weights = Counter(), Counter(), {line["doc"]: line["times"] for line in lines}
    for line in lines:
        cells[line["doc"], line["word"]] += line["n"] or 0
        totals[line["word"]] += (line["n"] or 0) * line["times"]
    words = sorted(set(+totals) - set(exclude))
    rows = []
    for length in range(min_length, max_length + 1):
        for items in combinations(words, length):
            least = {d: min(Fraction(cells[d, w], totals[w]) for w in items) for d in weights}
            support = sum(weights[d] * share for d, share in least.items())
            count = sum(weights[d] for d, share in least.items() if share)
            if float(support) >= min_support and count >= min_count and set(require) <= set(items):
                row = {"items": list(items), "length": length, "count": count}
                rows.append(row | {"support": float(support), "baskets": sum(weights.values())})
    return sorted(rows, key=lambda row: (-row["support"], row["length"], row["items"]))


@pytest.mark.parametrize("seed", range(10))
def test_matches_brute_force(warehouse, seed):
    rng = random.Random(seed)
    lines = [
        {"shelf": doc % 2, "doc": doc, "times": times, "word": word, "n": n}
        for doc, times in enumerate(rng.choices([0, 1, 1, 4], k=24))
        for word, n in zip(rng.choices("abcdef", k=9), [None, 0, 1, 1, 1, 2, 2, 3, 9], strict=True)
    ]
    options = {"min_support": rng.choice([0.05, 0.2])} | some_options(
        rng, 0.3, min_count=[4], min_length=[2], max_length=[3], require=[["c"]], exclude=[["a"]]
    )
    expected = [
        {"shelf": shelf} | row
        for shelf in (0, 1)
        for row in brute_force([line for line in lines if line["shelf"] == shelf], **options)
    ]
    data = warehouse.adopt(pa.Table.from_pylist(lines))
    assert_rows(sqlmine.itemsets(data, by="shelf", weight="times", **LAYOUT, **options), expected)


@pytest.mark.parametrize(("shared", "documents"), [(8, 10), (1, 3), (2, 3), (49, 49)])
def test_a_support_at_the_threshold_passes(shared, documents):
    docs = [*range(documents), *range(documents - shared, 2 * documents - shared)]
    data = pa.table({"doc": docs, "word": sorted("ab" * documents), "n": [0.1] * len(docs)})
    rows = rows_of(sqlmine.itemsets(data, min_support=shared / documents, **LAYOUT))
    assert [row["support"] for row in rows] == pytest.approx([1, 1, shared / documents])


def test_refusals_and_an_empty_result():
    data = pa.table({"doc": [1, 1], "word": ["a", "b"], "n": [1, 2], "debt": [1, -2]})
    for options, message in [
        ({"frequency": "debt"}, "holds -2"),
        ({"frequency": "word"}, "must be numeric"),
        ({"kind": "closed"}, "combined with kind"),
        ({"amount": "n"}, "combined with amount"),
    ]:
        with pytest.raises(InputError, match=message):
            sqlmine.itemsets(data, **LAYOUT | options)
    with pytest.raises(LimitError, match="max_results=2"):
        sqlmine.itemsets(data, min_count=1, max_results=2, **LAYOUT)
    for rows in (data, data.slice(0, 0)):
        result = sqlmine.itemsets(rows, **LAYOUT)
        assert result.to_arrow().shape == (0, 4)
        assert "min_count=5" in result.info["notes"][0]
