import random

import pyarrow as pa

from tests.patterns.baskets import lay_out, random_baskets
from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

ITEMS = AWKWARD_TEXT[:5]
DATA, LAYOUT = lay_out(random_baskets(random.Random(3), 40, ITEMS))
LOW, HIGH = AWKWARD_NAMES[2:4]
TAXONOMY = pa.table(
    {
        "select": [*ITEMS[:4], ITEMS[0]],
        LOW: [ITEMS[0], ITEMS[0], None, "%_", "%_"],
        HIGH: [1.5, 1e20, 1.5, 1.5, 1.5],
    }
)
GIVEN = LAYOUT | {"taxonomy": TAXONOMY}
OWN = pa.table({"id": [1, 1, 2, 2, 3], "sku": [1, 2, 1, 3, 4], LOW: ["é", "é", "é", "b", None]})

CASES = [
    Case("itemsets", "taxonomy-closed", DATA, GIVEN | {"min_support": 0.4, "kind": "closed"}),
    Case(
        "itemsets",
        "taxonomy-within-levels",
        DATA,
        GIVEN | {"level_support": [0.3, 0.4, 0.5], "cross_level": False, "max_length": 2},
    ),
    Case(
        "itemsets",
        "taxonomy-own-columns",
        OWN,
        {"basket": "id", "item": "sku", "taxonomy_columns": LOW, "level": 1, "min_count": 1},
    ),
    Case(
        "rules",
        "taxonomy-interest",
        DATA,
        GIVEN | {"min_support": 0.3, "max_length": 2, "min_interest": 1.1},
    ),
]
