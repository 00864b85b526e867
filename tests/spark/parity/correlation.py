import numpy as np
import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

random = np.random.default_rng(0)
MIXED = pa.table(
    [
        random.normal(size=60).round(1) + 1e9,
        random.integers(0, 5, 60),
        random.choice([1.5, 0.0, -0.0, 4, np.nan, np.inf], 60),
        random.choice([*AWKWARD_TEXT, None], 60),
        random.random(60) < 0.5,
    ],
    names=AWKWARD_NAMES,
)
EXTREME = pa.table(
    {"tiny": [1e-200, 3e-200, 2e-200, 9e-200], "same": [0.1] * 4, "x": [1, 1, 5, 5], "y": [*"aabb"]}
)
WIDE = pa.table({f"x{i}": random.normal(size=20) for i in range(46)})
LONG = pa.table({name: random.integers(0, 50, 20_000) for name in "xy"})
GAPS = pa.table(
    {
        f"x{i}": np.where(random.random(200) < 0.2, np.nan, random.integers(0, levels, 200))
        for i, levels in enumerate([2, 2, 5, 20, 20, 100, 100, 1000, 1000])
    }
)
SAME_GAPS = pa.table({"x": [None, 1, 3, 2, 2], "y": [None, 4, 1, 2, 3]})

CASES = [
    Case("correlate", "auto", MIXED),
    Case("correlate", "spearman", MIXED, {"method": "spearman"}),
    Case("correlate", "spearman-long", LONG, {"method": "spearman"}),
    Case("correlate", "spearman-gaps", GAPS, {"method": "spearman"}),
    Case("correlate", "spearman-same-gaps", SAME_GAPS, {"method": "spearman"}),
    Case("correlate", "chi2", MIXED, {"method": "chi2", "columns": AWKWARD_NAMES[1:]}),
    Case("correlate", "extreme", EXTREME, {"threshold": 0.1}),
    Case("correlate", "wide", WIDE, {"method": "pearson"}),
    Case("contingency", "awkward", MIXED, {"x": AWKWARD_NAMES[3], "y": AWKWARD_NAMES[2]}),
]
