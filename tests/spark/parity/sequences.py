import random
from datetime import datetime, timedelta

import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

WHO, WHEN, WHAT = AWKWARD_NAMES[1:4]
rng = random.Random(1)
EVENTS = pa.table(
    {
        WHO: [rng.choice([*AWKWARD_TEXT, None]) for _ in range(70)],
        WHEN: [datetime(2026, 1, 1) + timedelta(days=rng.randrange(6)) for _ in range(70)],
        WHAT: [rng.choice([*AWKWARD_TEXT[2:6], None]) for _ in range(70)],
    }
)
COMMON = {"sequence": WHO, "order": WHEN, "item": WHAT, "min_count": 2, "max_length": 3}

CASES = [
    Case("sequences", "all", EVENTS, COMMON),
    Case("sequences", "closed-top", EVENTS, COMMON | {"kind": "closed", "top_k": 40}),
    Case(
        "sequences",
        "limited-maximal-rules",
        EVENTS,
        COMMON | {"kind": "maximal", "max_gap": "2 days", "max_span": "3 days", "rules": True},
    ),
]
