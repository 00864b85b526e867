import tempfile

import pyarrow as pa

import sqlmine
from tests.spark.parity.case import AWKWARD_NAMES, AWKWARD_TEXT, Case

BASKET, ITEM = AWKWARD_NAMES[2:4]
OPTIONS = {"basket": BASKET, "item": ITEM, "min_count": 10}


def lines(baskets, items, key=int):
    rows = [(key(b), item) for b in baskets for n, item in enumerate(items) if (b + n) % 5]
    return pa.table({BASKET: [b for b, _ in rows], ITEM: [item for _, item in rows]})


def updated(batch, history, reads_history):
    """Starts from a state that DuckDB made, so the engines must agree on what is stored."""

    def then(result):
        with tempfile.TemporaryDirectory() as folder:
            sqlmine.itemsets(history, **OPTIONS, start_state=True).model.save(folder)
            data = result.warehouse.adopt(batch)
            after = sqlmine.itemsets(data, **OPTIONS, state=folder, history=history)
            after.model.save(folder)
        assert after.info["read_history"] is reads_history
        return after

    return then


OLD, OLD_TEXT = (lines(range(-5, 30), AWKWARD_TEXT[:3], key) for key in (int, str))
START = OPTIONS | {"start_state": True, "max_length": 1}
CASES = [
    Case("rules", "update_sample", OLD, OPTIONS | {"sample": 0.5, "kind": "closed"}),
    Case(
        "itemsets",
        "update_recount",
        OLD,
        START,
        then=updated(lines(range(30, 45), AWKWARD_TEXT[5:6], str), OLD_TEXT, True),
    ),
    Case(
        "itemsets",
        "update_in_hand",
        OLD,
        START,
        then=updated(lines([31], AWKWARD_TEXT[:3]), OLD, False),
    ),
]
