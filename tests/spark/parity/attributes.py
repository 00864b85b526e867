import datetime

import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

NUMBER, KIND, DAY, BASKET, ITEM = AWKWARD_NAMES
OWNERS = [i // 3 for i in range(120)]
DATA = pa.table(
    {
        BASKET: OWNERS,
        ITEM: [AWKWARD_TEXT[i * i % 7] for i in range(120)],
        NUMBER: [i * 1.5 if i % 9 else float("nan") for i in OWNERS],
        KIND: [AWKWARD_TEXT[0 if i < 25 else i % 8] for i in OWNERS],
        DAY: [datetime.date(2026, 1, 1) + datetime.timedelta(i) for i in OWNERS],
        "store": [i % 2 or None for i in OWNERS],
    }
)
LINES = {"basket": BASKET, "item": ITEM, "min_count": 5}
MANY = pa.table({"items": [list(range(i, 140, i + 1)) for i in range(5)]})

CASES = [
    Case(
        "rules",
        "attributes-ranges",
        DATA,
        {"columns": [NUMBER, DAY], "bins": 3, "max_range_support": 0.7},
    ),
    Case(
        "itemsets",
        "attributes-with-items",
        DATA,
        LINES
        | {
            "columns": [NUMBER, KIND],
            "pool_under": 0.2,
            "absent": AWKWARD_TEXT[1],
            "max_length": 2,
        },
    ),
    Case("fp_tree", "masks", DATA, LINES | {"by": "store"}),
    Case("fp_tree", "lists", MANY, {"item": "items", "min_count": 1}),
]
