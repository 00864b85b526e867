import math
import re
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pytest

import sqlmine
from sqlmine.prepare.bins import Bins

PRICES = [4, 8, 9, 15, 21, 21, 24, 25, 26, 28, 29, 34]
UNSUPERVISED = ["equal_depth", "equal_width", "natural", "kmeans", "v_optimal", "maxdiff"]


def binned(values, **options):
    return sqlmine.discretize(pa.table({"x": values}), **{"columns": "x"} | options)


def column(table, name="x"):
    return table.to_arrow()[name].to_pylist()


def indexes(values, **options):
    return column(binned(values, encode="index", **options))


def inside(value, label, parse=float):
    opening, low, high, closing = re.fullmatch(r"(.)(.*), (.*)(.)", label).groups()
    above = low == "-inf" or parse(low) < value or (opening == "[" and parse(low) == value)
    below = high == "inf" or value < parse(high) or (closing == "]" and parse(high) == value)
    return above and below


def random_values(seed):
    rng = np.random.default_rng(seed)
    values = rng.lognormal(0, 1.5, rng.integers(5, 200)) - rng.integers(0, 3)
    values = values.round(rng.choice([0, 2, 15]))
    return values * 10.0 ** rng.choice([0, 0, -20, 25]) + rng.choice([0, 0, 1e9])


def test_the_textbook_prices():
    assert indexes(PRICES, bins=3) == [0] * 4 + [1] * 4 + [2] * 4
    by_width = binned(PRICES, method="equal_width", bins=3)
    assert by_width.model.cuts == {"x": [14, 24]}
    assert by_width.model.to_arrow().to_pydict() == {
        "column": ["x"] * 3,
        "bin": [0, 1, 2],
        "label": ["(-inf, 14]", "(14, 24]", "(24, inf)"],
        "low": [4, 14, 24],
        "high": [14, 24, 34],
        "count": [3, 4, 5],
    }


@pytest.mark.parametrize("closed", ["right", "left"])
def test_equal_values_share_a_bin(closed):
    assert indexes([0, 0, 0, 9, 9, 9, 9], bins=2, closed=closed) == [0, 0, 0, 1, 1, 1, 1]
    result = binned([0] * 20 + [1], closed=closed)
    assert result.model.bins[0].counts == [20, 1]
    assert "2 of the 5 bins" in result.info["notes"][0]


@pytest.mark.parametrize("number", [float, Decimal])
def test_a_value_on_a_cut_goes_to_the_closed_side(number):
    values = [number(text) for text in ("0", "0.3", "0.6", "0.7", "1")]
    assert indexes(values, method="equal_width", bins=10) == [0, 2, 5, 6, 9]
    assert indexes(values, method="equal_width", bins=10, closed="left") == [0, 3, 6, 7, 9]


@pytest.mark.parametrize("seed", range(12))
def test_equal_depth_cuts_at_the_gaps_nearest_the_ideal(seed):
    values, bins = random_values(seed), 2 + seed
    gaps = np.cumsum(np.unique(values, return_counts=True)[1])[:-1].tolist()
    nearest = {
        min(gaps, key=lambda gap: (abs(gap * bins - len(values) * i), -gap))
        for i in range(1, bins if gaps else 1)
    }
    found = indexes(values, bins=bins, closed=["right", "left"][seed % 2])
    assert np.cumsum(np.bincount(found))[:-1].tolist() == sorted(nearest)


@pytest.mark.parametrize("bins", [2, 7, 40, 1000])
def test_equal_width_agrees_with_numpy(bins):
    values = np.random.default_rng(bins).normal(size=300)
    edges = np.linspace(values.min(), values.max(), bins + 1)[1:-1]
    result = binned(values, method="equal_width", bins=bins)
    assert result.model.cuts["x"] == pytest.approx(edges, abs=1e-12)
    labels = result.model.bins[0].labels
    assert column(result) == [labels[i] for i in np.searchsorted(edges, values)]


@pytest.mark.parametrize("method", UNSUPERVISED)
@pytest.mark.parametrize("seed", range(6))
def test_labels_and_counts_are_true(method, seed):
    values = random_values(seed)
    result = binned(values, method=method, closed=["right", "left"][seed % 2])
    labels, [bins] = column(result), result.model.bins
    assert all(map(inside, values, labels))
    assert bins.counts == [labels.count(label) for label in bins.labels]
    near = [math.nextafter(cut, end) for cut in bins.cuts for end in (-math.inf, cut, math.inf)]
    assert all(map(inside, near, column(result.model.apply(pa.table({"x": [*near, 0.0]})))))


def test_labels_are_short():
    assert column(binned([0, 1.0003, 2.0008], method="equal_width", bins=2)) == [
        "(-inf, 1.0004]",
        "(-inf, 1.0004]",
        "(1.0004, inf)",
    ]
    thirds = binned([0, 5, 10], method="equal_width", bins=3)
    assert column(thirds) == ["(-inf, 3.334]", "(3.333, 6.667]", "(6.666, inf)"]
    assert column(binned([1e-20, 2e-20], bins=2)) == ["(-inf, 1e-20]", "(1e-20, inf)"]


def test_missing_and_infinite_values():
    values = [1, 2, 3, 4, math.inf, -math.inf, math.nan, None]
    for method in "equal_width", "equal_depth":
        result = binned(values, method=method, bins=2, encode="index")
        assert column(result) == [0, 0, 1, 1, 1, 0, None, None]
        assert result.model.bins[0].counts == [2, 2]


@pytest.mark.parametrize("method", UNSUPERVISED)
@pytest.mark.parametrize(
    ("values", "note"),
    [([0.1] * 3, "constant"), ([7.0], "constant"), ([None], "no finite"), ([], "no finite")],
)
def test_nothing_to_cut(method, values, note):
    result = binned(pa.array(values, pa.float64()), method=method)
    assert column(result) == [value and "(-inf, inf)" for value in values]
    assert note in result.info["notes"][0]


def test_manual_cuts_with_labels_that_sort_in_bin_order():
    result = binned([9, 1, None, 8, 2, None], cuts=[5], labels=["low", "high"])
    assert column(result) == ["high", "low", None, "high", "low", None]
    assert column(result.order_by("x")) == ["low", "low", "high", "high", None, None]


def test_large_integers_are_compared_exactly():
    assert indexes([2**60 - 1, 2**60, 2**60 + 1], cuts=[float(2**60)]) == [0, 0, 1]
    values = [2**60 + 100 * i for i in range(50)]
    result = binned(values)
    assert all(inside(v, label, int) for v, label in zip(values, column(result), strict=True))


@pytest.mark.parametrize("closed", ["right", "left"])
@pytest.mark.parametrize("method", UNSUPERVISED)
@pytest.mark.parametrize(
    ("start", "step"),
    [
        (date(1969, 12, 1), timedelta(days=3)),
        (datetime(1969, 12, 31), timedelta(hours=5, microseconds=7)),
        (datetime(2026, 3, 1, tzinfo=UTC), timedelta(seconds=61)),
    ],
)
def test_times(start, step, method, closed):
    values = [start + step * i * i for i in range(14)]
    result = binned(values, method=method, closed=closed)
    labels, cuts = column(result), result.model.cuts["x"]
    assert cuts and all(type(cut) is type(start) and start <= cut <= values[-1] for cut in cuts)
    assert all(inside(*pair, start.fromisoformat) for pair in zip(values, labels, strict=True))
    bins = result.model.to_arrow().to_pydict()
    assert bins["count"] == [labels.count(label) for label in bins["label"]]


def test_manual_cuts_of_dates():
    days = [date(2026, 1, 31), date(2026, 2, 1)]
    for cut in "2026-02-01", date(2026, 2, 1):
        result = binned(days, cuts=[cut], closed="left")
        assert column(result) == ["(-inf, 2026-02-01)", "[2026-02-01, inf)"]


def test_options_by_column_and_class_counts():
    classes = ["a"] * 5 + ["b"] * 6 + [None]
    data = pa.table({"slot": PRICES, 'it\'s "x"': PRICES, "n": PRICES, "z": PRICES, "y": classes})
    result = sqlmine.discretize(
        data,
        method={"SLOT": "equal_width"},
        bins={"slot": 3, 'it\'s "x"': 2},
        cuts={"n": [10]},
        target="y",
    )
    assert result.model.cuts == {"slot": [14, 24], 'it\'s "x"': [21], "n": [10]}
    assert column(result, "z") == PRICES
    for row in result.model.to_arrow().to_pylist():
        seen = Counter(zip(column(result, row["column"]), classes, strict=True))
        counts = [seen[row["label"], name] for name in ("a", "b", None)]
        assert [row["y=a"], row["y=b"], row["count"]] == [*counts[:2], sum(counts)]


def test_the_model_applies_beyond_the_fitted_range_and_to_other_number_types():
    model = binned(PRICES, bins=3, encode="index").model
    model = Bins.model_validate_json(model.model_dump_json())
    assert column(model.apply(pa.table({"X": [-1e9, 15.5, 1e9, math.nan]})), "X") == [0, 1, 2, None]
    with pytest.raises(sqlmine.SqlmineError, match="fitted on integer"):
        model.apply(pa.table({"x": ["15"]}))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "text"}, "n/a"),
        ({"method": "manual"}, "needs cuts"),
        ({"method": "entropy"}, "needs a target"),
        ({"method": "kmeans", "cuts": [1]}, "must be manual"),
        ({"cuts": [2, 1]}, "must rise"),
        ({"cuts": [1, math.inf]}, "finite numbers"),
        ({"cuts": list(range(1000))}, "limit is 1,000"),
        ({"cuts": [1], "labels": ["a"]}, "2 bins, but 1 labels"),
        ({"cuts": [1], "labels": ["a", "a"]}, "repeat"),
        ({"bins": 1001}, "1000"),
        ({"bins": {"x": 0}}, "greater than or equal to 1"),
        ({"columns": "x", "bins": {"text": 2}}, "not among the columns"),
        ({"columns": "x", "target": "x"}, "cannot be binned too"),
        ({"alpha": 0.1}, "only to the chimerge"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(sqlmine.SqlmineError, match=message):
        sqlmine.discretize(pa.table({"x": [1, 2], "text": ["1", "n/a"]}), **options)


def test_a_target_of_too_many_classes_is_refused():
    with pytest.raises(sqlmine.SqlmineError, match="classes"):
        sqlmine.discretize(pa.table({"x": range(1001), "y": range(1001)}), target="y")


@pytest.mark.parametrize(
    ("method", "cuts"),
    [
        ("entropy", [[5.55, 6.15], [2.95, 3.35], [2.45, 4.75], [0.8, 1.75]]),
        ("chimerge", [[5.45, 5.75, 7.05], [2.95, 3.35], [2.45, 4.75, 5.15], [0.8, 1.75]]),
    ],
)
def test_supervised_cuts_of_iris(public_data, method, cuts):
    iris = sqlmine.read(public_data / "tables" / "iris.csv")
    result = sqlmine.discretize(iris, method=method, target=iris.columns[-1].name)
    assert list(result.model.cuts.values()) == cuts


@pytest.mark.parametrize("method", ["equal_depth", "equal_width"])
@pytest.mark.parametrize("time", ["date", "timestamp"])
def test_infinite_times_are_not_fitted(warehouse, time, method):
    values = ["-infinity", "2020-01-01", "2020-01-02", "2020-12-30", "2020-12-31", "infinity"]
    data = warehouse.sql(f"select unnest({values})::{time} as x")
    result = sqlmine.discretize(data, columns="x", method=method, bins=2, encode="index")
    assert result.to_arrow()["x"].to_pylist() == [0, 0, 0, 1, 1, 1]
    assert result.model.to_arrow()["count"].to_pylist() == [2, 2]
