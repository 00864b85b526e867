import math
from itertools import combinations

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats

import sqlmine
from sqlmine.core.operation import running
from sqlmine.errors import LimitError
from sqlmine.prepare.correlation import categories, gaps, numbers, pairs, products
from sqlmine.prepare.correlation.moments import moments
from sqlmine.prepare.correlation.redundancy import columns_to_drop


def correlate(data, **options):
    return sqlmine.correlate(pa.table(data), **options).to_arrow().to_pylist()


def measures(row):
    return row["value"], row["statistic"], row["p_value"]


def random_numbers(seed, rows=120, columns=5):
    random = np.random.default_rng(seed)
    values = (random.normal(size=(columns, rows)) + random.normal(size=rows)).round(seed % 3)
    for column in values[: seed % 4]:
        column[random.random(rows) < 0.2] = random.choice([np.nan, np.inf, -np.inf])
    return {f"x{i}": column for i, column in enumerate(values)}


@pytest.fixture(params=["small", "large"])
def plan(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(products, "MOST_AGGREGATES", 0)
        monkeypatch.setattr(numbers, "LEAST_ROWS_TO_JOIN", 0)
        monkeypatch.setattr(categories, "MOST_MERGED_VALUES", 0)
        monkeypatch.setattr(pairs, "ROWS_AT_ONCE", 500)
        monkeypatch.setattr(gaps, "LEAST_ROWS_TO_A_COMBINATION", 0.1)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_numbers_agree_with_scipy(plan, method, seed):
    data = random_numbers(seed)
    found = correlate(data, method=method)
    assert [(row["x"], row["y"]) for row in found] == list(combinations(data, 2))
    for row in found:
        x, y = data[row["x"]], data[row["y"]]
        both = np.isfinite(x) & np.isfinite(y)
        r, p = getattr(stats, method + "r")(x[both], y[both])
        t = r * math.sqrt((both.sum() - 2) / (1 - r * r))
        assert row["n"] == both.sum()
        assert measures(row) == pytest.approx((r, t, p), rel=1e-9, abs=0)


def assert_spearman_agrees(values):
    data = {f"x{i}": column for i, column in enumerate(values)}
    found = correlate(data, method="spearman")
    for row, (x, y) in zip(found, combinations(values, 2), strict=True):
        both = np.isfinite(x) & np.isfinite(y)
        assert row["n"] == both.sum()
        if min(len(set(x[both])), len(set(y[both]))) < 2:
            assert row["value"] is None
        else:
            assert row["value"] == pytest.approx(stats.spearmanr(x[both], y[both])[0], abs=1e-12)


@pytest.mark.parametrize(("rows", "columns"), [(3, 24), (63, 20), (64, 17), (255, 15)])
def test_spearman_with_gaps_in_many_columns(plan, rows, columns):
    """The lengths fill the fields that count a block's rows, or just pass them."""
    random = np.random.default_rng(rows)
    values = np.array([random.normal(size=rows).round(i % 4) for i in range(columns)])
    values[random.random(values.shape) < random.random((columns, 1))] = np.nan
    values[2], values[5] = np.nan, np.where(np.isnan(values[5]), np.nan, 1)
    values[0], values[7], values[8] = np.arange(rows), -np.arange(rows), random.random(rows)
    assert_spearman_agrees(values)


@pytest.mark.parametrize("same_rows", [True, False])
def test_spearman_with_equally_many_gaps(plan, same_rows):
    values = np.random.default_rng(0).normal(size=(5, 40)).round(1)
    for i, column in enumerate(values):
        column[0 if same_rows else i] = np.nan
    values[1, 20:25] = np.inf
    assert_spearman_agrees(values)


def test_spearman_refuses_only_many_pairs_with_different_gaps(monkeypatch):
    monkeypatch.setattr(numbers, "MOST_PAIR_ROWS", 15 * 29 - 1)
    values = np.random.default_rng(0).normal(size=(6, 30))
    scattered = np.where(np.eye(6, 30), np.nan, values)
    with pytest.raises(LimitError, match=r"15 pairs .* 29 rows .* Filter to complete rows"):
        assert_spearman_agrees(scattered)
    assert_spearman_agrees(scattered[:, :29])
    monkeypatch.setattr(numbers, "MOST_PAIR_ROWS", 0)
    assert_spearman_agrees(scattered[:5])
    assert_spearman_agrees(np.where(np.arange(30) == 4, np.nan, values))


@pytest.mark.parametrize("seed", range(3))
def test_auto_agrees_with_scipy(plan, seed):
    random = np.random.default_rng(seed)
    data = random_numbers(seed, columns=2) | {
        "labels": random.choice(["a", "it's", "", None], 120),
        "weight": random.choice([*"abcdefghijklmnop", None], 120),
        "pair": random.choice([True, False, None], 120),
    }
    present = {
        name: np.isfinite(values) if name[0] == "x" else np.not_equal(values, None)
        for name, values in data.items()
    }
    for row in correlate(data)[1:]:
        both = present[row["x"]] & present[row["y"]]
        x, y = data[row["x"]][both], data[row["y"]][both]
        if row["x"][0] == "x":
            classes = [x[y == label] for label in set(y)]
            eta = math.sqrt(1 - sum(len(c) * c.var() for c in classes) / len(x) / x.var())
            method, expected = "correlation_ratio", (eta, *stats.f_oneway(*classes))
        else:
            table = stats.contingency.crosstab(x, y).count
            test = stats.chi2_contingency(table, correction=False)
            method, expected = "chi2", (stats.contingency.association(table), *test[:2])
        assert (row["method"], row["n"]) == (method, both.sum())
        assert measures(row) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(("offset", "scale"), [(2.0**50, 1), (0, 1e-200), (0, 1e200), (0, 2e307)])
def test_offset_and_scale_change_nothing(offset, scale):
    x = np.array([-7.0, 1, 2, 7, 4, 3])
    others = {"y": [1, 3, 2, 9, 4, None], "label": list("aabbbc")}
    expected = correlate({"x": x} | others)
    for row, plain in zip(correlate({"x": x * scale + offset} | others), expected, strict=True):
        assert measures(row) == pytest.approx(measures(plain), rel=1e-9)


def test_large_offset():
    [row] = correlate({"x": [1e9 + 0.1, 1e9 + 0.2, 1e9 + 0.3], "y": [1, 2, 3]})
    assert row["value"] == pytest.approx(1, abs=1e-6)


def test_first_rows_may_mislead():
    x = np.r_[np.zeros(3000), 1e12 + np.array([1, 2, 4, 3])]
    y = np.r_[np.full(3000, np.nan), 1, 2, 3, 5]
    late_gap = np.r_[np.arange(3003.0), np.nan]
    found = correlate({"x": x, "y": y, "late": late_gap})
    assert [row["n"] for row in found] == [4, 3003, 3]
    assert found[0]["value"] == pytest.approx(stats.pearsonr([1, 2, 4, 3], y[-4:])[0])
    assert found[1]["value"] == pytest.approx(stats.pearsonr(x[:-1], late_gap[:-1])[0])


@pytest.mark.parametrize("method", ["auto", "spearman", "chi2"])
@pytest.mark.parametrize("x", [[0.1] * 4, [0.1, 0.1, 0.1, 7.0], [math.nan] * 4])
def test_constant_is_undefined_and_never_redundant(method, x):
    data, options = {"x": x, "y": [1, 2, 3, None]}, {"method": method, "columns": ["x", "y"]}
    assert measures(correlate(data, **options)[0]) == (None, None, None)
    result = sqlmine.correlate(pa.table(data), threshold=0.01, **options)
    assert (len(result), result.info["drop"]) == (0, [])


@pytest.mark.parametrize("rows", [0, 1])
@pytest.mark.parametrize("method", ["auto", "spearman", "chi2"])
def test_too_few_rows(plan, rows, method):
    data = pa.table({"a": [1], "b": [2], "c": ["x"], "d": [True]}).slice(0, rows)
    assert {(row["n"], row["value"]) for row in correlate(data, method=method)} == {(rows, None)}


def test_a_category_that_fixes_a_number():
    [row] = correlate({"label": list("aaabbb"), "x": [0.1] * 3 + [0.7] * 3})
    assert measures(row) == (1, math.inf, 0)


def test_moments_agree_with_numpy():
    values = [*random_numbers(2, columns=3).values(), np.full(120, 0.1)]
    values.append(np.r_[np.full(60, 3.0), np.full(60, np.nan)])
    with running(pa.table(values, names=list("abcde"))) as run:
        found = moments(run, run.data.relation, run.data.columns)
    for i, j in np.ndindex(5, 5):
        both = np.isfinite(values[i]) & np.isfinite(values[j])
        x, y = values[i][both], values[j][both]
        assert (
            found.means[i, j],
            found.deviations[i, j],
            found.covariances[i, j],
        ) == pytest.approx((x.mean(), x.std(), np.cov(x, y, ddof=0)[0, 1]))


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_two_hundred_columns(method):
    data = random_numbers(4, rows=50, columns=200)
    values = np.array(list(data.values()))
    expected = np.corrcoef(stats.rankdata(values, axis=1) if method == "spearman" else values)
    found = [row["value"] for row in correlate(data, method=method)]
    np.testing.assert_allclose(found, expected[np.triu_indices(200, 1)], atol=1e-12)


def test_identifiers_are_left_out_unless_named():
    data = pa.table({"id": [f"k{i}" for i in range(300)], "a": ["u", "v"] * 150, "b": range(300)})
    result = sqlmine.correlate(data)
    assert result.info["columns"] == ["a", "b"]
    assert "'id'" in result.info["notes"][0]
    assert correlate(data, columns=["id", "a"])[0]["statistic"] == pytest.approx(300)


def test_threshold_names_what_to_drop():
    a, b = np.random.default_rng(0).normal(size=(2, 500))
    data = pa.table({"sum": a + b, "a": a, "b": b, "minus": -0.3 * a})
    result = sqlmine.correlate(data, threshold=0.6)
    assert result.info["drop"] == ["sum", "minus"]
    assert result.to_arrow()["drop"].to_pylist()[0] == "minus"
    assert [row["drop"] for row in correlate(data, threshold=1)] == ["minus"]
    assert correlate(data.drop_columns(result.info["drop"]), threshold=0.6) == []


@pytest.mark.parametrize("seed", range(20))
def test_dropping_is_enough_and_never_needless(seed):
    random = np.random.default_rng(seed)
    edges = [pair for pair in combinations("abcdefgh", 2) if random.random() < 0.3]
    dropped = set(columns_to_drop("abcdefgh", edges))
    assert all(dropped & set(edge) for edge in edges)
    assert all(any(dropped & set(edge) == {name} for edge in edges) for name in dropped)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "pearson", "columns": ["a", "text"]}, "such as 'oops'"),
        ({"columns": ["a"]}, "needs two columns"),
        ({"columns": ["a", "list"]}, "neither numbers nor categories"),
        ({"threshold": 2}, "threshold"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(sqlmine.SqlmineError, match=message):
        correlate({"a": [1], "text": ["oops"], "list": [[1]]}, **options)
