import datetime as dt

import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

WORD, KIND, NUMBER, TIME, CODE = AWKWARD_NAMES
DATA = pa.table(
    {
        WORD: [*(AWKWARD_TEXT[i % 8] for i in range(40)), None],
        KIND: [*(AWKWARD_TEXT[i % 2] for i in range(40)), None],
        NUMBER: [*(i * i / 4 for i in range(40)), float("nan")],
        TIME: [*(dt.datetime(2024, 12, 1, 23) + dt.timedelta(11 * i) for i in range(40)), None],
        CODE: [*(i % 4 for i in range(40)), None],
    }
)
GROUPS = {
    WORD: dict(zip(AWKWARD_TEXT[:6], AWKWARD_TEXT[2:], strict=True)),
    NUMBER: {"small": [0, 0.25]},
    CODE: {"odd": [1, 3]},
}
TAXONOMY = pa.table({"code": [1, 2], "name": AWKWARD_TEXT[:2], "all": ["x", None]})

CASES = [
    Case("hierarchy", "columns", DATA, {"columns": [KIND, TIME, WORD]}),
    Case("hierarchy", "completed", DATA, {"columns": WORD}),
    Case("hierarchy", "calendar", DATA, {"columns": TIME, "method": "calendar"}),
    Case("hierarchy", "taxonomy", DATA, {"columns": CODE, "groups": TAXONOMY}),
    Case("hierarchy", "auto", DATA, {"columns": NUMBER, "method": "auto"}),
    *(
        Case(
            "hierarchy", method, DATA, {"columns": NUMBER, "method": method, "bins": 2, "depth": 1}
        )
        for method in ("equal_width", "equal_depth", "kmeans", "v_optimal", "maxdiff")
    ),
    *(
        Case("hierarchy", method, DATA, {"columns": NUMBER, "method": method, "depth": 1} | more)
        for method, more in {
            "natural": {},
            "entropy": {"target": KIND, "bins": 2},
            "chimerge": {"target": KIND, "bins": 2},
        }.items()
    ),
    Case("generalize", "groups", DATA, {"hierarchies": GROUPS}),
    Case("generalize", "columns", DATA, {"hierarchies": {WORD: [CODE, KIND]}, "levels": 2}),
    Case("generalize", "depth", DATA, {"hierarchies": {NUMBER: "equal_depth"}, "bins": 2}),
    *(
        Case("generalize", level, DATA, {"levels": {TIME: level}})
        for level in ("day", "week", "month", "quarter", "year")
    ),
]
