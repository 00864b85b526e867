import datetime as dt
import random
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pytest

import sqlmine
from sqlmine.core.operation import running
from sqlmine.prepare.hierarchies.sources import automatic

DAYS = [dt.date(2023, 12, 20) + dt.timedelta(i) for i in range(500)]
PLACES = pa.table(
    {
        "shop": [1, 2, 3, 4, 5, 6, 7, 8],
        "size": [1, 2, 1, 2, 1, 2, 1, 2],
        "rent": [1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0],
        "country": list("AAAAAABB"),
        "city": list("ppqrsstu"),
        "region": list("wwwxxxyy"),
    }
)


def rows(result):
    return [tuple(row.values()) for row in result.to_arrow().to_pylist()]


def cuts(result):
    """Top level first."""
    return [level.bins.cuts for level in reversed(result.model.levels)]


def test_columns_are_ordered_by_distinct_counts():
    result = sqlmine.hierarchy(PLACES, columns=["country", "city", "region"])
    assert rows(result) == [(0, "city", 6, 0), (1, "region", 3, 0), (2, "country", 2, 0)]
    assert isinstance(result.model, sqlmine.Hierarchy)
    assert result.info["nests"]


def test_weekdays_months_and_years_do_not_nest():
    parts = {"year": [d.year for d in DAYS], "month": [d.month for d in DAYS]}
    data = pa.table(parts | {"weekday": [d.weekday() for d in DAYS]})
    result = sqlmine.hierarchy(data, columns=data.column_names)
    assert rows(result) == [(0, "month", 12, 12), (1, "weekday", 7, 7), (2, "year", 3, 0)]
    assert not result.info["nests"]
    assert "'month' does not nest in 'weekday'" in result.info["notes"][0]


@pytest.mark.parametrize("seed", range(5))
def test_violations_match_brute_force(seed):
    draw = random.Random(seed)
    data = {
        f"c{i}": [draw.choice([None, *range(n)]) for _ in range(25)]
        for i, n in enumerate([4, 15, 2])
    }
    result = rows(sqlmine.hierarchy(pa.table(data), columns=list(data), ordered=True))
    assert [row[1:3] for row in result] == [(n, len(set(v) - {None})) for n, v in data.items()]
    for row, (child, parent) in zip(result, pairwise(data.values()), strict=False):
        pairs = {pair for pair in zip(child, parent, strict=True) if None not in pair}
        assert row[3] == len({a for a, b in pairs for c, d in pairs if a == c and b != d})


@pytest.mark.parametrize("given", [["shop"], ["country", "shop"], ["region", "shop"]])
def test_partial_columns_are_completed(given):
    model = sqlmine.hierarchy(PLACES, columns=given, complete=True).model
    assert model.names == ["shop", "city", "region", "country"]


def test_weeks_stand_beside_months():
    result = sqlmine.hierarchy(pa.table({"d": DAYS}), columns="d")
    weeks = {d.isocalendar()[:2] for d in DAYS}
    split = len({(d.isocalendar()[:2], d.month) for d in DAYS}) - len(weeks)
    assert rows(result) == [
        (0, "d", 500, 0),
        (1, "week", len(weeks), split),
        (2, "month", 18, 0),
        (3, "quarter", 7, 0),
        (4, "year", 3, 0),
    ]
    model = result.model
    assert (model.ladder, model.above("week"), model.above("month")) == ([0, 2, 3, 4], [], [3, 4])
    assert model.number("day") == 0


def test_three_four_five_rule():
    profit = [-351_976, *[-159_876] * 9, *[500_000] * 80, *[1_838_761] * 9, 4_700_896]
    top, lower = cuts(sqlmine.hierarchy(pa.table({"profit": profit}), columns="profit"))
    assert top == [0, 1e6, 2e6]
    assert lower == [-3e5, -2e5, -1e5, *np.arange(0, 2e6, 2e5), 2e6, 3e6, 4e6]


def test_equal_depth_splits_each_bin_evenly():
    data = pa.table({"x": np.random.default_rng(0).lognormal(size=270)})
    model = sqlmine.hierarchy(data, columns="x", method="equal_depth", bins=3, depth=3).model
    applied = model.apply(data).to_arrow()
    for depth in 1, 2, 3:
        _, counts = np.unique(applied[f"x_depth_{depth}"].to_pylist(), return_counts=True)
        assert list(counts) == [270 // 3**depth] * 3**depth


@pytest.mark.parametrize("method", ["entropy", "chimerge", "kmeans", "v_optimal", "maxdiff"])
def test_a_method_recurs_as_discretize_would_on_each_bin(method):
    random = np.random.default_rng(1)
    x = random.normal(size=120).round(2)
    data = pa.table({"x": x, "y": x + random.normal(size=120) > 0})
    options = {"columns": "x", "method": method, "bins": 2, "target": "y"}
    [top], lower = cuts(sqlmine.hierarchy(data, **options))
    left, right = (
        sqlmine.discretize(data.filter(side), **options).model.cuts["x"]
        for side in (x <= top, x > top)
    )
    assert lower == pytest.approx([*left, top, *right])


def test_min_width_stops_the_splitting():
    data = pa.table({"x": [0.0, 80.0]})
    result = sqlmine.hierarchy(data, columns="x", method="equal_width", bins=2, min_width=10)
    assert cuts(result) == [[40], [20, 40, 60], [10, 20, 30, 40, 50, 60, 70]]
    with pytest.raises(sqlmine.LimitError, match="min_width"):
        sqlmine.hierarchy(data, columns="x", min_width=1e-6)


def test_automatic_hierarchies_share_their_scans():
    def fit(width):
        numbers = {f"x{i}": np.arange(50.0) * (i + 1) for i in range(width)}
        with running(pa.table(numbers | {"day": DAYS[:50], "text": ["a"] * 50})) as run:
            assert list(automatic(run, run.data.columns)) == [*numbers, "day"]
            return len(run.steps)

    assert fit(1) == fit(6)


@pytest.mark.parametrize(("values", "distinct"), [([], 0), ([None], 0), ([float("nan"), 3.0], 1)])
@pytest.mark.parametrize("method", ["natural", "equal_depth"])
def test_degenerate_numbers_get_one_interval(values, distinct, method):
    data = pa.table({"x": pa.array(values, pa.float64())})
    result = sqlmine.hierarchy(data, columns="x", method=method)
    assert rows(result) == [(0, "x", distinct, 0), (1, "depth_1", distinct, 0)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "city", "method": "natural"}, "must be numeric"),
        ({"columns": "city", "method": "calendar"}, "need dates"),
        ({"columns": "rent", "method": "entropy"}, "needs a target"),
        ({"columns": ["rent", "shop"], "method": "natural"}, "one column"),
        ({"columns": "city", "groups": {"a": ["p"], "b": ["p"]}}, "both 'a' and 'b'"),
        ({"columns": "city", "groups": {}}, "no values"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(sqlmine.InputError, match=message):
        sqlmine.hierarchy(PLACES, **options)
