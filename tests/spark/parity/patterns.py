import datetime
import random

import pyarrow as pa

from sqlmine.patterns.metrics import METRICS
from tests.patterns.baskets import LAYOUTS, lay_out, letters, random_baskets
from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

rng = random.Random(1)
SMALL = random_baskets(rng, 60, "abcdef")
GROUPS = [rng.choice(["north", "south", None]) for _ in SMALL]
WEIGHTS = [rng.randrange(4) for _ in SMALL]
SPARSE = [rng.sample(range(200), 4) + [1, 2, 3] * (i % 9 == 0) for i in range(500)]
CHAINED = [[3 * i, 3 * i + 1, 3 * i + 2] for i in range(420)] * 2
WIDE = [[item for item in range(10) if item != lacking] for lacking in range(10)]
LONG = [list(range(1010)), *[[i] for i in range(1010)] * 2, [5, 6, 7], [5, 6, 7]]


def case(operation, name, baskets, layout="lines", further=None, **options):
    data, layout_options = lay_out(baskets, layout, **further or {})
    return Case(operation, name, data, layout_options | options)


def awkward(operation):
    basket, item, group, weight, label = AWKWARD_NAMES
    lines = [(b, AWKWARD_TEXT[ord(i) - 97]) for b, held in enumerate(SMALL) for i in held if i]
    data = {
        basket: [AWKWARD_TEXT[b % 8] + str(b) for b, _ in lines],
        item: [text for _, text in lines],
        group: [AWKWARD_TEXT[b % 2] for b, _ in lines],
        weight: [WEIGHTS[b] for b, _ in lines],
        label: [text.upper() for _, text in lines],
    }
    options = {"basket": basket, "item": item, "by": group, "weight": weight, "item_label": label}
    limits = {"min_support": 0.2, "exclude": AWKWARD_TEXT[2], "max_length": 3}
    return Case(operation, "awkward", pa.table(data), options | limits)


CASES_BY_COLUMN = pa.table(
    {
        "flag": [i % 2 == 0 for i in range(24)],
        "size": [None if i == 5 else i % 3 for i in range(24)],
        "day": [datetime.date(2024, 1, 1 + i % 2) for i in range(24)],
        "at": [datetime.datetime(2024, 1, 1, 10, 0, 0, 500_000 * (i % 2)) for i in range(24)],
        "share": [[0.5, 1e10, float("nan"), 1e-5][i % 4] for i in range(24)],
    }
)

CASES = [
    *(case("itemsets", layout, SMALL, layout, min_count=8, max_length=2) for layout in LAYOUTS),
    Case(
        "itemsets",
        "columns",
        CASES_BY_COLUMN,
        {"columns": CASES_BY_COLUMN.column_names, "max_length": 2},
    ),
    case("itemsets", "all", SMALL, min_count=4, kind="all"),
    case("itemsets", "closed", SMALL, min_count=4, kind="closed", max_length=3),
    case("itemsets", "maximal", WIDE, min_count=1, kind="maximal"),
    case("itemsets", "pairs", SPARSE, min_count=3, kind="closed"),
    case("itemsets", "many-partners", CHAINED, min_count=2),
    case("itemsets", "long-basket", LONG, min_count=3),
    case("itemsets", "masks", [list(range(15))] * 2, min_count=2),
    case("itemsets", "top-k", SMALL, further={"g": GROUPS}, by="g", top_k=7),
    case("itemsets", "constraints", SMALL, min_count=3, require="a", max_item_support=0.75),
    case("itemsets", "empty", letters("x y z"), min_support=0.9),
    awkward("itemsets"),
    case("rules", "metrics", SMALL, min_count=8, metrics=[*METRICS, "improvement"]),
    case("rules", "significant", SMALL, min_count=8, alpha=0.5, non_redundant=True, kind="all"),
    case("rules", "closed", SMALL, min_count=10, kind="closed", max_consequent=1),
    case(
        "rules", "maximal", SPARSE, min_count=9, kind="maximal", consequent=[2], antecedent=[1, 3]
    ),
    awkward("rules"),
]
