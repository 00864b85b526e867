import math
import random

import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

rng = random.Random(2)
whole, noisy, offset, constant, text = AWKWARD_NAMES
DATA = pa.table(
    {
        whole: [rng.randrange(-5, 20) for _ in range(36)] + [None, 3, 3, 4],
        noisy: [rng.lognormvariate(0, 1) for _ in range(37)] + [math.nan, math.inf, None],
        offset: [1e6 + rng.randrange(1000) for _ in range(40)],
        constant: [0.1] * 40,
        text: AWKWARD_TEXT * 5,
    }
)
LARGE = pa.table({"x": [i * 7919 % 100_003 / 7 for i in range(210_000)] + [1e12]})

CASES = [
    *(Case("normalize", m, DATA, {"method": m}) for m in ("zscore", "decimal", "robust")),
    Case("normalize", "inverted", DATA, {"range": (-1, 1)}, then=lambda t: t.model.invert(t)),
    Case("normalize", "histogram", LARGE, {"method": "robust"}, then=lambda t: t.model.to_arrow()),
    *(
        Case("smooth", u, DATA, {"using": u})
        for u in ("mean", "median", "boundaries", "regression")
    ),
    *(
        Case("smooth", method, DATA, {"columns": noisy, "method": method, **options})
        for method, options in {
            "equal_width": {},
            "natural": {},
            "kmeans": {},
            "v_optimal": {},
            "maxdiff": {},
            "manual": {"cuts": [1, 2]},
            "entropy": {"target": text, "bins": 2},
            "chimerge": {"target": text, "bins": 2},
        }.items()
    ),
]
