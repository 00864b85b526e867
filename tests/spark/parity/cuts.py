"""The ways of binning that search over value counts."""

import math

import numpy as np
import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

FIRST, SECOND, THIRD, TARGET = AWKWARD_NAMES[:4]


def _table(rows, values):
    random = np.random.default_rng(5)
    x = random.integers(0, values, rows)
    classes = np.clip(x * 3 / values + random.normal(0, 0.3, rows), 0, 2).astype(int)
    return pa.table(
        {
            FIRST: [*(x / 10), math.nan, math.inf, -0.0, 1.5],
            SECOND: [*(random.integers(-30, 30, rows) ** 3).tolist(), None, 1, 2, 3],
            THIRD: pa.array([*(x // 7).tolist(), 1, None, 2, 3], pa.int32()).cast(pa.date32()),
            TARGET: [*(AWKWARD_TEXT[k] for k in classes), "it's", "it's", "it's", None],
        }
    )


def _cuts(result):
    return pa.Table.from_pylist(
        [{"column": name, "cuts": str(cuts)} for name, cuts in result.model.cuts.items()]
    )


def _case(name, data, **options):
    options = {"columns": [FIRST, SECOND, THIRD], **options}
    return Case("discretize", f"searched-{name}", data, options, then=_cuts)


FEW, MANY = _table(300, 60), _table(6_000, 100_000)

CASES = [
    _case("entropy", FEW, method="entropy", target=TARGET),
    _case("entropy-prebins", FEW, method="entropy", target=TARGET, bins=3, prebins=20),
    _case("chimerge", FEW, method="chimerge", target=TARGET),
    _case("kmeans", MANY, method="kmeans", bins=3),
    _case("v_optimal", FEW, method="v_optimal"),
    _case("v_optimal-prebins", MANY, method="v_optimal", prebins=100),
    _case("maxdiff", FEW, method="maxdiff"),
]
