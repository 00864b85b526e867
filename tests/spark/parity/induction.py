from tests.spark.parity.case import Case
from tests.spark.parity.hierarchies import CODE, DATA, KIND, NUMBER, TIME, WORD

MEASURES = {"it's": f'avg("{CODE}")'}
CLASSES = {"target": KIND, "target_class": "it's", "columns": [NUMBER, CODE]}

CASES = [
    Case("characterize", "automatic", DATA, {"measures": MEASURES, "relation_threshold": 12}),
    Case(
        "characterize",
        "namesakes",
        DATA,
        {"columns": [KIND, TIME], "hierarchies": {KIND: [WORD]}, "view": "rules"},
    ),
    Case("compare", "rules", DATA, CLASSES | {"view": "rules"}),
    Case("compare", "crosstab", DATA, CLASSES | {"view": "crosstab", "roll_up": CODE}),
]
