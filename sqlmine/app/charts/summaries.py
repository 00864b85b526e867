"""Charts of hierarchies and of induction."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sqlmine.app.charts import Drawings
from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.rows import MOST_BARS, cut_note, first, has, text
from sqlmine.app.charts.shapes import bars, titled
from sqlmine.core.table import Table

WEIGHTS = {
    "t_weight": ("Typicality", "t-weight: the share of its class's rows that a tuple covers"),
    "d_weight": ("Discrimination", "d-weight: the share of a tuple's rows that are in the class"),
}


def hierarchy(table: Table, options: Mapping[str, Any]) -> Drawings:
    def draw() -> Spec:
        rows = first(table.order_by("level desc"), ["column", "distinct"], MOST_BARS)
        drawn = bars([text(row[0]) for row in rows], [row[1] for row in rows], "Distinct values")
        notes = cut_note(len(rows), len(table), "levels")
        return titled(drawn, "Levels of the hierarchy, highest first", notes)

    return {"bars": draw} if has(table, "level", "column", "distinct") else {}


def induction(table: Table, options: Mapping[str, Any]) -> Drawings:
    keys, label = options["attributes"], options["label"]

    def draw(weight: str) -> Spec:
        rows = first(table.order_by(f"{weight} desc"), [weight, *label, *keys], MOST_BARS)
        start = 1 + len(label)
        classes = list(dict.fromkeys(repr(row[1:start]) for row in rows))
        rows.sort(key=lambda row: classes.index(repr(row[1:start])))
        labels = [
            "".join(f"[{text(label)}={text(value)}] " for value in row[1:start])
            + (" · ".join(map(text, row[start:])) or "All rows")
            for row in rows
        ]
        title, measure = WEIGHTS[weight]
        notes = [f"Each bar is a tuple of {' · '.join(map(text, keys))}."] if keys else []
        notes += cut_note(len(rows), len(table), "tuples, those of highest weight")
        return titled(bars(labels, [row[0] for row in rows], measure, percent=True), title, notes)

    offered = WEIGHTS if label else ["t_weight"]
    return {name: partial(draw, name) for name in offered if has(table, name, *label, *keys)}
