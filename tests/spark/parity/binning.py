import math
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

STEPS = range(24)
NUMBERS = pa.table(
    {
        AWKWARD_NAMES[1]: [i * i % 17 for i in STEPS],
        AWKWARD_NAMES[2]: [i**1.5 / 7 for i in STEPS[:-3]] + [math.nan, math.inf, None],
        AWKWARD_NAMES[3]: [Decimal(i) / 4 for i in STEPS],
        "class": [AWKWARD_TEXT[i // 8] for i in STEPS],
    }
)
TIMES = pa.table(
    {
        "day": [date(1969, 12, 1) + timedelta(i * i) for i in STEPS],
        "local": [datetime(2026, 3, 1) + timedelta(hours=i * i) for i in STEPS],
        "instant": [datetime(2026, 3, 1, tzinfo=UTC) + timedelta(i / 7) for i in STEPS],
    }
)
FIRST = AWKWARD_NAMES[1]


def bins_table(result):
    return result.model.to_arrow()


CASES = [
    *(
        Case("discretize", method, NUMBERS, {"method": method, "target": "class"}, bins_table)
        for method in ("entropy", "chimerge", "kmeans", "natural")
    ),
    *(
        Case("discretize", method, NUMBERS, {"method": method, "bins": 7, "closed": "left"})
        for method in ("equal_depth", "equal_width", "v_optimal", "maxdiff")
    ),
    Case("discretize", "many", NUMBERS, {"method": "equal_width", "bins": 50, "encode": "index"}),
    Case("discretize", "times", TIMES, {"columns": TIMES.column_names, "method": "equal_width"}),
    Case(
        "discretize",
        "manual",
        NUMBERS.select([FIRST]),
        {"method": "manual", "cuts": [1, 2, 4, 8, 9, 13, 15], "labels": AWKWARD_TEXT},
        lambda result: result.order_by(FIRST),
    ),
    *(
        Case("histogram", method, NUMBERS, {"method": method})
        for method in ("singleton", "equal_width", "equal_depth", "v_optimal", "maxdiff")
    ),
    Case("histogram", "joint", NUMBERS, {"joint": True, "bins": 3}),
    Case("histogram", "joint-singleton", NUMBERS, {"joint": True, "method": "singleton"}),
    Case("histogram", "joint-times", TIMES, {"joint": True, "columns": TIMES.column_names}),
    Case("histogram", "local-times", TIMES, {"columns": "local"}),
]
