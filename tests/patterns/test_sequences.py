import json
import random
import re
from collections import Counter
from datetime import date, datetime, timedelta
from itertools import combinations, pairwise, product

import pyarrow as pa
import pytest

import sqlmine

COLUMNS = {"sequence": "who", "order": "when", "item": "what"}
LIMITS = [
    {},
    {"max_gap": 2},
    {"min_gap": 2},
    {"max_span": 4},
    {"min_gap": 2, "max_gap": 3, "max_span": 5},
]


def table(rows):
    return pa.table(dict(zip(COLUMNS.values(), map(list, zip(*rows, strict=True)), strict=True)))


def mine(rows, **options):
    return sqlmine.sequences(table(rows), **COLUMNS, **options)


def frozen(pattern):
    return tuple(map(tuple, pattern))


def listed(result):
    return [(frozen(row["pattern"]), row["count"]) for row in result.to_arrow().to_pylist()]


def random_rows(seed):
    rng = random.Random(seed)
    return [
        (who, when, rng.choice("abc"))
        for who in range(8)
        for when in rng.sample(range(8), rng.randint(1, 5))
        for _ in range(rng.randint(1, 1 + seed % 3))
    ]


def subsets(items):
    return [part for n in range(len(items)) for part in combinations(sorted(items), n + 1)]


def brute_force(rows, min_gap=0, max_gap=99, max_span=99):
    counts = Counter()
    for who in {row[0] for row in rows}:
        events = {}
        for _, when, what in (row for row in rows if row[0] == who):
            events.setdefault(when, set()).add(what)
        counts.update(
            {
                pattern
                for times in subsets(events)
                if all(min_gap <= b - a <= max_gap for a, b in pairwise(times))
                and times[-1] - times[0] <= max_span
                for pattern in product(*(subsets(events[when]) for when in times))
            }
        )
    return counts


def length(pattern):
    return sum(map(len, pattern))


def holds(long, short):
    events = iter(long)
    return long != short and all(any(set(s) <= set(e) for e in events) for s in short)


def expected(counts, least, kind="all", min_length=1, max_length=99):
    frequent = {p: c for p, c in counts.items() if c >= least and length(p) <= max_length}
    kept = [
        (p, c)
        for p, c in frequent.items()
        if length(p) >= min_length
        and (
            kind == "all"
            or not any((kind == "maximal" or n == c) and holds(q, p) for q, n in frequent.items())
        )
    ]
    return sorted(kept, key=lambda found: (-found[1], length(found[0]), found[0]))


@pytest.mark.parametrize(
    ("seed", "case"), list(enumerate(product(["all", "closed", "maximal"], LIMITS * 2)))
)
def test_patterns_match_brute_force(seed, case):
    (kind, limits), rows = case, random_rows(seed)
    lengths = {"min_length": 2, "max_length": 3} if seed % 4 == 3 else {}
    found = mine(rows, min_count=2, kind=kind, **limits, **lengths)
    assert listed(found) == expected(brute_force(rows, **limits), 2, kind, **lengths)


@pytest.mark.parametrize("limits", LIMITS[:2])
@pytest.mark.parametrize("options", [{}, {"kind": "closed"}, {"min_length": 3}])
def test_top_k_finds_its_threshold(limits, options):
    rows = random_rows(4)
    found = mine(rows, top_k=9, **limits, **options)
    assert listed(found) == expected(brute_force(rows, **limits), 1, **options)[:9]


@pytest.mark.parametrize(("seed", "limits"), list(enumerate(LIMITS)))
def test_rules_match_brute_force(seed, limits):
    rows = random_rows(seed)
    counts = brute_force(rows, **limits)
    rules = [
        (p[:i], p[i:], c, c / 8, c / counts[p[:i]], c * 8 / (counts[p[:i]] * counts[p[i:]]))
        for p, c in counts.items()
        for i in range(1, len(p))
        if c >= 2 and c / counts[p[:i]] >= 0.3
    ]
    found = mine(rows, min_count=2, rules=True, min_confidence=0.3, **limits).to_arrow()
    found = [(frozen(a), frozen(c), *rest) for a, c, *rest in map(dict.values, found.to_pylist())]
    assert rules
    assert found == sorted(rules, key=lambda rule: (-rule[5], -rule[2], rule[:2]))


@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_a_pattern_is_held_across_lengths_that_break_the_gap(kind):
    rows = [(1, when, what) for when, what in enumerate("abcd")] + [(2, 0, "a"), (2, 1, "d")]
    found = mine(rows, min_count=1, max_gap=1, kind=kind)
    assert (("a",), ("d",)) not in dict(listed(found))


def test_top_k_does_not_follow_ties():
    assert len(mine([(1, i, i) for i in range(80)], top_k=100)) == 100


@pytest.mark.parametrize(
    ("start", "unit", "gap"),
    [
        (date(2026, 1, 1), timedelta(days=1), 2),
        (date(2026, 1, 1), timedelta(days=1), "60 hours"),
        (datetime(2026, 1, 1), timedelta(hours=1), timedelta(hours=2)),
        (datetime(2026, 1, 1), timedelta(weeks=1), "14 days"),
        (0.0, 0.25, "0.5"),
    ],
)
def test_kinds_of_order(start, unit, gap):
    rows = random_rows(1)
    timed = [(f"it's {who}", start + when * unit, [what]) for who, when, what in rows]
    assert listed(mine(timed, min_count=3, max_gap=gap)) == expected(
        brute_force(rows, max_gap=2), 3
    )


def test_missing_values():
    found = mine([(1, 1, "a"), (2, 1, None), (None, 1, "a"), (1, None, "b")], min_count=1)
    assert found.to_arrow().to_pylist() == [
        {"pattern": [["a"]], "length": 1, "count": 1, "support": 0.5}
    ]
    assert "2 rows" in found.info["notes"][0]


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ({"kind": "closed", "max_gap": 1}, "min_count=2 would"),
        ({"min_count": 2, "min_length": 2}, "min_count below 2"),
        ({"min_count": 1, "rules": True, "min_confidence": 0.9}, "pass min_confidence=0.5"),
    ],
)
def test_an_empty_result_says_why(options, note):
    found = mine([(1, 1, "a"), (1, 2, "b"), (2, 1, "a")], **options)
    assert len(found.to_arrow()) == 0
    assert note in found.info["notes"][0]


def test_no_rows():
    found = sqlmine.sequences(table([(1, 1, "a")]).slice(0, 0), **COLUMNS, top_k=3)
    assert found.to_arrow().column_names == ["pattern", "length", "count", "support"]
    assert found.info["notes"] == ["The data holds no sequences."]


@pytest.mark.parametrize(
    ("when", "options", "message"),
    [
        ("monday", {}, "Cast it"),
        (1, {"max_gap": "7 days"}, "plain number"),
        (1, {"max_gap": -1}, "from 0 up"),
        (1, {"min_gap": 3, "max_span": 2}, "above max_span"),
        (1, {"min_lift": 2}, "rules=True"),
        (1, {"min_count": 1, "max_results": 2}, "max_results=2"),
        (datetime(2026, 1, 1), {"max_gap": 7}, "needs a unit"),
        (date(2026, 1, 1), {"max_gap": "1 month"}, "weeks"),
    ],
)
def test_refusals(when, options, message):
    with pytest.raises(sqlmine.SqlmineError, match=message):
        mine([(1, when, "a"), (1, when, "b")], **options)


@pytest.mark.parametrize(("rules", "label"), [(False, "a → b, c"), (True, "a ⇒ b, c")])
def test_chart(rules, label):
    found = mine([(1, 1, "a"), (1, 2, "b"), (1, 2, "c")], min_count=1, rules=rules)
    assert label in str(found.plot().spec)


def test_zaki(public_data):
    lines = map(str.split, (public_data / "tables/zaki.txt").read_text().splitlines())
    rows = [(int(who), int(when), items) for who, when, _, *items in lines]
    reference = (public_data / "reference/zaki_cspade_0.4.txt").read_text()
    published = {
        frozen(event.split(",") for event in pattern.split("},{")): float(support) * 4
        for pattern, support in re.findall(r"<\{(\S+)\}>\s+(\S+)", reference)
    }
    assert len(published) == 18
    assert dict(listed(mine(rows, min_support=0.4))) == published


def test_spark_suite(public_data):
    for case in json.loads((public_data / "reference/spark_prefixspan.json").read_text())["cases"]:
        rows = [(who, *event) for who, one in enumerate(case["db"]) for event in enumerate(one)]
        found = mine(rows, min_count=case["min_count"], max_length=case["max_length"])
        assert dict(listed(found)) == {frozen(map(sorted, p)): c for p, c in case["expected"]}
