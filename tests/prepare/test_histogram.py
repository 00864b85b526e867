import math
from datetime import date, datetime

import numpy as np
import pyarrow as pa
import pytest

import sqlmine

RANDOM = pa.table(dict(zip("ba", np.random.default_rng(1).normal(size=(2, 500)), strict=True)))


def rows(data, **options):
    found = sqlmine.histogram(pa.table(data), **options).to_arrow()
    return [tuple(row.values()) for row in found.to_pylist()]


@pytest.mark.parametrize("bins", [1, 6, 60])
def test_equal_width_agrees_with_numpy(bins):
    expected = [
        (name, pytest.approx(edges[i]), pytest.approx(edges[i + 1]), counts[i])
        for name in "ba"
        for counts, edges in [np.histogram(RANDOM[name], bins)]
        for i in range(bins)
    ]
    assert rows(RANDOM, bins=bins) == expected


def test_joint_agrees_with_numpy():
    counts, b, a = np.histogram2d(RANDOM["b"], RANDOM["a"], [3, 7])
    expected = [
        pytest.approx((*b[i : i + 2], *a[j : j + 2], counts[i, j])) for i, j in np.argwhere(counts)
    ]
    assert rows(RANDOM, bins={"b": 3, "a": 7}, joint=True) == expected


@pytest.mark.parametrize("method", ["equal_depth", "v_optimal", "maxdiff"])
def test_buckets_hold_what_their_bounds_say(method):
    values = (RANDOM["a"].to_numpy() * 5).round()
    found = rows({"x": values}, method=method, bins=4)
    assert len(found) == 4
    assert np.cumsum([row[3] for row in found]).tolist() == [sum(values <= r[2]) for r in found]


def test_singletons_count_finite_values():
    data = {"count": [2, 1, 2, None], "col": [0.5, math.nan, 0.5, math.inf]}
    assert rows(data, method="singleton") == [
        ("count", 1, 1, 1),
        ("count", 2, 2, 2),
        ("col", 0.5, 0.5, 2),
    ]
    assert rows(data, method="singleton", joint=True) == [(2, 2, 0.5, 0.5, 2)]
    assert rows(data, joint=True, bins=2) == [(1.5, 2, 0.5, 0.5, 2)]


@pytest.mark.parametrize("time", [date, datetime])
def test_bounds_of_times_are_times(time):
    first, middle, last = (time(2026, 1, day) for day in (1, 3, 5))
    data = {"t": [first, first, last], "x": [1, 1, 1]}
    assert rows(data, columns="t", bins=2) == [("t", first, middle, 2), ("t", middle, last, 1)]
    assert rows(data, columns="t", method="singleton")[1] == ("t", last, last, 1)
    assert rows(data, columns=["t", "x"], bins=2, joint=True)[1] == (middle, last, 1, 1, 1)
    with pytest.raises(sqlmine.SqlmineError, match="separately"):
        rows(data, columns=["t", "x"])


@pytest.mark.parametrize("joint", [False, True])
@pytest.mark.parametrize("method", ["equal_width", "singleton"])
def test_no_values_give_no_rows_and_a_note(method, joint):
    result = sqlmine.histogram(pa.table({"x": [math.nan, None]}), method=method, joint=joint)
    assert len(result) == 0
    assert result.schema.types[-3:] == [pa.float64(), pa.float64(), pa.int64()]
    assert "finite" in result.info["notes"][0]
