import datetime

import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

CITY, STATE = AWKWARD_NAMES[2], AWKWARD_NAMES[3]
ROWS = range(40)
FACTS = pa.table(
    {
        CITY: [[*AWKWARD_TEXT[:4], None][i % 5] for i in ROWS],
        STATE: [["north", "south", None][i % 3] for i in ROWS],
        "day": [datetime.date(2024, 12, 1) + datetime.timedelta(i * 3) for i in ROWS],
        "amount": [None if i % 7 == 0 else i * 1.5 for i in ROWS],
        "buyer": [i * i % 11 for i in ROWS],
    }
)
CUBE = {
    "dimensions": {"place": [CITY, STATE], "time": ["month(day)", "year(day)"]},
    "measures": {"select": "sum(amount)", "spread": "stddev(amount)"},
}
BUYERS = CUBE | {"measures": {"buyers": "count(distinct buyer)", "middle": "median(amount)"}}

CASES = [
    Case("cube", "full", FACTS, CUBE | {"sort_by": {CITY: "buyer"}}),
    Case("cube", "holistic-iceberg", FACTS, BUYERS | {"min_count": 3}),
    Case(
        "cube",
        "budget-dice",
        FACTS,
        CUBE | {"budget": 25, "at": ["year"], "dice": {CITY: [AWKWARD_TEXT[3], None]}},
    ),
    Case("cube", "pivot", FACTS, CUBE | {"pivot": {"rows": CITY, "columns": "year"}}),
    Case("cube", "empty", FACTS, CUBE | {"at": [CITY, "year"], "empty": True}),
    Case("cube", "drill-through", FACTS, CUBE | {"slice": {"year": 2024}, "drill_through": True}),
    Case("cube", "update", FACTS, CUBE | {"cuboids": [[CITY]]}, lambda c: c.update(FACTS[:9])),
]
