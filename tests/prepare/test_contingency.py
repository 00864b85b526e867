import numpy as np
import pyarrow as pa
import pytest
from scipy import stats

import sqlmine


def test_textbook_counts():
    counts = [250, 200, 50, 1000]
    data = pa.table({"a": np.repeat([0, 0, 1, 1], counts), "b": np.repeat([0, 1, 0, 1], counts)})
    result = sqlmine.contingency(data, x="a", y="b")
    assert result.to_arrow()["expected"].to_pylist() == [90, 360, 210, 840]
    assert result.info["chi_square"] == pytest.approx(507.9365, abs=1e-4)
    [pair] = sqlmine.correlate(data, method="chi2").to_arrow().to_pylist()
    assert pair["statistic"] == pytest.approx(507.9365, abs=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_scipy(seed):
    random = np.random.default_rng(seed)
    x, y = random.choice([0.0, -0.0, 1.5, 2, 7, np.nan], 40), random.choice(list("abcdef"), 40)
    table = stats.contingency.crosstab(x[~np.isnan(x)], y[~np.isnan(x)]).count
    test = stats.chi2_contingency(table, correction=False)
    data = pa.table({"y": x, "x": y})
    result = sqlmine.contingency(data, x="y", y="x")
    found = result.to_arrow().to_pydict()
    assert found["observed"] == table.ravel().tolist()
    assert found["expected"] == pytest.approx(test.expected_freq.ravel())
    assert sum(found["contribution"]) == pytest.approx(test.statistic)
    sparse = sqlmine.contingency(data, x="y", y="x", max_cells=3)
    assert len(sparse) == np.count_nonzero(table)
    assert "max_cells=3" in sparse.info["notes"][-1]
    for info in result.info, sparse.info:
        assert [
            info[key] for key in ("chi_square", "p_value", "degrees_of_freedom", "cramers_v")
        ] == (pytest.approx([*test[:3], stats.contingency.association(table)]))


def test_ordered_labels_keep_their_order(warehouse):
    data = warehouse.sql(
        "select unnest(['high', 'low', 'mid'])::enum('low', 'mid', 'high') as size, 1 as one"
    )
    result = sqlmine.contingency(data, x="size", y="one")
    assert result.to_arrow()["x"].to_pylist() == ["low", "mid", "high"]
    assert result.info["p_value"] is None


def test_nothing_to_count():
    result = sqlmine.contingency(pa.table({"a": [1, None], "b": [None, "x"]}), x="a", y="b")
    assert (len(result), result.info["n"], result.info["chi_square"]) == (0, 0, None)
    assert result.to_arrow().column_names == ["x", "y", "observed", "expected", "contribution"]
