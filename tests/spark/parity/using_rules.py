import json
import random

import pyarrow as pa

from tests.patterns.baskets import lay_out, random_baskets
from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

rng = random.Random(2)
GROUP = AWKWARD_NAMES[3]
BASKETS = random_baskets(rng, 40, AWKWARD_TEXT[:6])
GROUPS = {GROUP: [rng.choice(["=north", "south", None]) for _ in BASKETS]}
RULES = [
    {
        GROUP: rng.choice(["'=north", "south", "west", None]),
        "antecedent": json.dumps(items[: 1 + i % 2]),
        "consequent": items[1 + i % 2 :],
        "confidence": rng.choice([0.3, 0.9]),
        "lift": rng.choice([1.5, None]),
    }
    for i, items in enumerate(rng.sample(AWKWARD_TEXT[:7], 3) for _ in range(40))
]


def case(operation, name, layout, option="rules", **options):
    data, layout_options = lay_out(BASKETS, layout, **GROUPS)
    given = {option: pa.Table.from_pylist(RULES)}
    return Case(operation, name, data, layout_options | given | options)


CASES = [
    case("score_rules", "groups", "lines", by=GROUP, metrics=["conviction", "phi"]),
    case("recommend", "groups", "list", by=GROUP, per_basket=2),
    case("rules", "beliefs", "lines", "beliefs", by=GROUP, min_count=3, max_length=3),
]
