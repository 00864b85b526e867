import math
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pytest
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

import sqlmine

METHODS = ["minmax", "zscore", "decimal", "robust"]


def normalized(values, **options):
    return sqlmine.normalize(pa.table({"x": values}), **options).to_arrow()["x"].to_pylist()


def test_textbook_values():
    assert normalized([12_000, 73_600, 98_000])[1] == pytest.approx(0.716, abs=5e-4)
    model = sqlmine.normalize(pa.table({"x": [38_000, 70_000]}), method="zscore").model
    assert model.apply(pa.table({"x": [73_600]})).to_arrow()["x"].to_pylist() == [1.225]
    assert normalized([-986, 917], method="decimal") == [-0.986, 0.917]
    assert normalized([1000], method="decimal") == [0.1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("options", "scaler"),
    [
        ({"range": (-2, 5)}, MinMaxScaler((-2, 5))),
        ({"method": "zscore"}, StandardScaler()),
        ({"method": "robust"}, RobustScaler()),
    ],
    ids=["minmax", "zscore", "robust"],
)
def test_agrees_with_scikit_learn(seed, options, scaler):
    rng = np.random.default_rng(seed)
    values = rng.lognormal(size=(200, 3)) * [1, 1e6, -1e-3] + [0, 5, 1]
    values[rng.random(values.shape) < 0.1] = np.nan
    result = sqlmine.normalize(pa.table(dict(zip("abc", values.T, strict=True))), **options)
    expected = scaler.fit_transform(values)
    np.testing.assert_allclose(result.to_pandas().to_numpy(), expected, rtol=1e-9, atol=1e-9)
    restored = result.model.invert(result).to_pandas().to_numpy()
    np.testing.assert_allclose(restored, values, rtol=1e-9)


@pytest.mark.parametrize("unit", [1e-200, 1e-20, 1e200])
def test_any_scale(unit):
    values = [unit, 2 * unit, 3 * unit]
    assert normalized(values) == pytest.approx([0, 0.5, 1])
    assert normalized(values, method="zscore") == pytest.approx([-(1.5**0.5), 0, 1.5**0.5])


def test_a_large_offset_costs_no_digits():
    found = normalized([1e12 + 1, 1e12 + 2, 1e12 + 3], method="zscore")
    assert found == pytest.approx([-(1.5**0.5), 0, 1.5**0.5], rel=1e-12)


@pytest.mark.parametrize("method", ["minmax", "zscore", "robust"])
def test_a_constant_becomes_zero_with_a_note(method):
    result = sqlmine.normalize(pa.table({"x": [0.1] * 3}), method=method)
    assert result.to_arrow()["x"].to_pylist() == [0, 0, 0]
    assert "'x' has no" in result.info["notes"][0]


@pytest.mark.parametrize("method", METHODS)
def test_missing_and_infinite_values_are_not_fitted(method):
    *finite, nan, null, infinite = normalized([1, 2, 3, math.nan, None, math.inf], method=method)
    assert finite == normalized([1, 2, 3], method=method)
    assert math.isnan(nan) and null is None and infinite == math.inf
    assert normalized(pa.array([None], pa.float64()), method=method) == [None]
    assert normalized(pa.array([], pa.int8()), method=method) == []


def test_the_median_of_decimals_is_not_rounded():
    data = pa.table({"x": pa.array([Decimal("0.01"), Decimal("0.02")], pa.decimal128(9, 2))})
    fitted = sqlmine.normalize(data, method="robust").model.to_arrow()
    assert fitted["center"].to_pylist() == pytest.approx([0.015])


def test_other_columns_and_the_order_stay(warehouse):
    data = warehouse.adopt(pa.table({"name": ["a", "b", "c"], "x": [2, 0, 4], "y": [1, 2, 3]}))
    result = sqlmine.normalize(data.order_by("x desc"), columns="X")
    assert result.to_arrow().to_pydict() == {"name": list("cab"), "x": [1, 0.5, 0], "y": [3, 1, 2]}


def test_text_is_refused_with_an_offending_value():
    with pytest.raises(sqlmine.InputError, match="such as 'n/a'"):
        normalized(["1", "n/a", "2"], columns="x")
    with pytest.raises(sqlmine.InputError, match="lower number to a higher"):
        normalized([1], range=(1, 0))
