import numpy as np
import pyarrow as pa
import pytest

from sqlmine.core.operation import running
from sqlmine.prepare import quantiles as module
from sqlmine.prepare.statistics import summarize

SHAPES = {
    "normal": lambda rng: rng.normal(size=3000),
    "ties": lambda rng: rng.integers(-2, 3, 3000).astype(float),
    "outlier": lambda rng: np.append(rng.random(2999), 1e15),
    "widest": lambda rng: np.append(rng.random(2998), [-1.7e308, 1.7e308]),
    "tiny": lambda rng: rng.integers(0, 50, 3000) * 5e-324,
    "offset": lambda rng: 1e9 + rng.random(3000) * 1e-4,
    "constant": lambda rng: np.full(3000, 0.1),
    "gaps": lambda rng: rng.choice([np.nan, np.inf, -np.inf, -0.0, 0.0, 1.0, 2.5], 3000),
}


@pytest.mark.parametrize("most_to_sort", [10, 200_000], ids=["histogram", "sorted"])
def test_order_statistics_agree_with_sorting(warehouse, monkeypatch, most_to_sort):
    monkeypatch.setattr(module, "MOST_VALUES_TO_SORT", most_to_sort)
    rng = np.random.default_rng(0)
    data = {name: make(rng) for name, make in SHAPES.items()}
    ordered = [np.sort(values[np.isfinite(values)]) for values in data.values()]
    with running(warehouse.adopt(pa.table(data))) as run:
        columns = run.data.columns
        summaries = summarize(run, columns)
        for shares in ([0, 1], [0.1, 0.5, 0.77]):
            ranks = [[1 + int(s * (len(values) - 1)) for s in shares] for values in ordered]
            found = module.order_statistics(run, columns, summaries, ranks)
            for values, own_ranks, own_found in zip(ordered, ranks, found, strict=True):
                for rank, ranked in zip(own_ranks, own_found, strict=True):
                    value = values[rank - 1]
                    under, over = values[values < value], values[values > value]
                    assert ranked == (
                        value,
                        len(under),
                        len(values) - len(over),
                        max(under, default=None),
                        min(over, default=None),
                    )
        found = module.quantiles(run, columns, summaries, [0.05, 0.5, 0.95])
    for values, own in zip(ordered, found, strict=True):
        assert own == pytest.approx(np.quantile(values, [0.05, 0.5, 0.95]), rel=1e-12, abs=1e-323)
