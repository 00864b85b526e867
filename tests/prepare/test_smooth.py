import math

import numpy as np
import pyarrow as pa
import pytest
from sklearn.linear_model import LinearRegression

import sqlmine

PRICES = [4, 8, 9, 15, 21, 21, 24, 25, 26, 28, 29, 34]


def smoothed(values, **options):
    return sqlmine.smooth(pa.table({"x": values}), **options).to_arrow()["x"].to_pylist()


def test_textbook_values():
    assert smoothed(PRICES, bins=3) == [9] * 4 + [22.75] * 4 + [29.25] * 4
    assert smoothed(PRICES, bins=3, using="median") == [8.5] * 4 + [22.5] * 4 + [28.5] * 4
    expected = [4, 4, 4, 15, 21, 21, 25, 25, 26, 26, 26, 34]
    assert smoothed(PRICES, bins=3, using="boundaries") == expected


@pytest.mark.parametrize("method", ["equal_depth", "equal_width"])
@pytest.mark.parametrize("using", ["mean", "median", "boundaries"])
def test_agrees_with_numpy(method, using):
    values = np.random.default_rng(0).lognormal(size=300).round(1)
    data, options = pa.table({"x": values}), {"method": method, "bins": 12}
    index = sqlmine.discretize(data, encode="index", **options).to_arrow()["x"].to_numpy()
    expected = []
    for value, own in zip(values, index, strict=True):
        members = values[index == own]
        low, high = members.min(), members.max()
        nearer = low if value <= low / 2 + high / 2 else high
        expected.append({"mean": members.mean(), "median": np.median(members)}.get(using, nearer))
    assert smoothed(values, using=using, **options) == pytest.approx(expected)


@pytest.mark.parametrize("using", ["mean", "median"])
def test_missing_values_stay_missing(using):
    assert smoothed([1, 2, 3, math.nan, None], bins=1, using=using) == [2, 2, 2, None, None]
    assert smoothed(pa.array([None], pa.float64()), using=using) == [None]
    assert smoothed([0.1] * 3, using=using) == [0.1] * 3


def test_a_value_in_a_bin_that_was_empty_stays():
    model = sqlmine.smooth(pa.table({"x": [1, 3, 30]}), cuts=[10, 20]).model
    assert model.apply(pa.table({"x": [-5, 15, 99]})).to_arrow()["x"].to_pylist() == [2, 15, 30]
    assert model.to_arrow()["values"].to_pylist() == [[2], [], [30]]


def test_regression_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    xs = rng.normal(size=(100, 2))
    y = xs @ [2, -1] + rng.normal(size=100)
    columns = {"a": xs[:, 0] + 1e6, "b": xs[:, 1], "twice_b": 2 * xs[:, 1], "same": [1] * 100}
    data = pa.table({name: [*values, None] for name, values in columns.items()} | {"y": [*y, 7.0]})
    result = sqlmine.smooth(data, columns="y", using="regression")
    expected = [*LinearRegression().fit(xs, y).predict(xs), 7]
    assert result.to_arrow()["y"].to_pylist() == pytest.approx(expected, abs=1e-8)


def test_refusals():
    with pytest.raises(sqlmine.InputError, match="another numeric column"):
        smoothed([1, 2], using="regression")
    with pytest.raises(sqlmine.InputError, match="bins is for bins"):
        smoothed([1, 2], using="regression", bins=3)
