import random

import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

rng = random.Random(1)
BASKET, ITEM, GROUP, WEIGHT, VALUE = AWKWARD_NAMES
LINES = [(basket, rng.choice(AWKWARD_TEXT[:4])) for basket in range(40) for _ in range(3)]
TARGETS = [None if basket % 9 == 0 else 1e9 + rng.randrange(20) for basket in range(40)]
DATA = pa.table(
    {
        BASKET: [basket for basket, _ in LINES],
        ITEM: [item for _, item in LINES],
        GROUP: [["north", None][basket % 2] for basket, _ in LINES],
        WEIGHT: [basket % 3 for basket, _ in LINES],
        VALUE: [rng.choice([None, float("nan"), 0.1, 2.5, 7.0]) for _ in LINES],
        "target": [TARGETS[basket] for basket, _ in LINES],
    }
)
APART = pa.table({ITEM: list("aaabbbc"), VALUE: [1e9, 1e9 + 1, 1e9 + 3, 0.1, 0.2, 0.4, 0.1]})
OPTIONS = {"basket": BASKET, "item": ITEM, "by": GROUP, "weight": WEIGHT, "max_length": 2}

CASES = [
    Case("itemsets", "valued-amount", DATA, OPTIONS | {"amount": f'2 * "{VALUE}"'}),
    Case("rules", "valued-amount", DATA, OPTIONS | {"amount": f'"{VALUE}"'}),
    Case(
        "itemsets",
        "valued-frequency",
        DATA,
        OPTIONS | {"frequency": VALUE, "min_support": 0.05, "require": AWKWARD_TEXT[0]},
    ),
    Case("numeric_rules", "valued-lines", DATA, OPTIONS | {"target": "target", "delta": 0.5}),
    *(
        Case("numeric_rules", f"valued-{kind}", DATA, OPTIONS | {"target": "target", "kind": kind})
        for kind in ("closed", "maximal")
    ),
    Case(
        "numeric_rules", "valued-cases", APART, {"columns": ITEM, "target": VALUE, "min_count": 1}
    ),
]
