import pyarrow as pa

from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

ROWS = pa.table({"select": [1.5, None, float("nan"), 0.0] * 2, "a.b": AWKWARD_TEXT})
EXPRESSIONS = {
    "half": '"select" / 2',
    "SELECT": "half + 1",
    **{name: "\"a.b\" || '!'" for name in AWKWARD_NAMES[2:]},
}

CASES = [Case("derive", "chained", ROWS, {"expressions": EXPRESSIONS})]
