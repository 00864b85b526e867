import math
import tempfile
from datetime import date
from decimal import Decimal
from pathlib import Path

import pyarrow as pa

from sqlmine.describe.cubes import storage
from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

KEY, LABEL, VALUE = AWKWARD_NAMES[1:4]
FACTS = pa.table(
    {
        KEY: [i % 9 if i % 11 else None for i in range(40)],
        "day": [date(2026, 1 + i % 3, 1 + i % 28) for i in range(40)],
        VALUE: [math.nan if i % 7 == 0 else 1000 + i * i / 8 for i in range(40)],
        "amount": [Decimal(i) / 4 for i in range(40)],
    }
)
ITEMS = pa.table({"id": [*range(8), 99, 99], LABEL: [*AWKWARD_TEXT, "x", "y"]})
OPTIONS = {
    "joins": {"items": {"table": ITEMS, "on": {KEY: "id"}}},
    "dimensions": {"item": f"items.{LABEL}", "time": "month(day)"},
    "measures": {
        "total": "sum(amount)",
        "spread": f'stddev("{VALUE}")',
        "ratio": f'avg("{VALUE}") / count(*) filter (where items.id > 2)',
    },
}


def reopened(cube):
    with tempfile.TemporaryDirectory() as folder:
        cube.save(folder)
        return storage.load(Path(folder), cube.warehouse).update(FACTS, OPTIONS["joins"])


CASES = [Case("cube", "joined-saved-and-updated", FACTS, OPTIONS, then=reopened)]
