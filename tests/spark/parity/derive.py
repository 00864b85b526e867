import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

ROWS = pa.table({"select": [1.5, None, float("nan"), 0.0] * 2, "a.b": AWKWARD_TEXT})
EXPRESSIONS = {
    "half": '"select" / 2',
    "SELECT": "half + 1",
    **dict.fromkeys(AWKWARD_NAMES[2:], "\"a.b\" || '!'"),
}

CASES = [Case("derive", "chained", ROWS, {"expressions": EXPRESSIONS})]
