"""Charts of sequential patterns and rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.app.charts import Drawings
from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.rows import MOST_BARS, cut_note, first, has, text
from sqlmine.app.charts.shapes import bars, titled
from sqlmine.core.table import Table


def sequences(table: Table, options: Mapping[str, Any]) -> Drawings:
    if options.get("rules"):
        what, sides, measure = "rules", ["antecedent", "consequent"], "lift"
    else:
        what, sides, measure = "patterns", ["pattern"], "support"

    def top() -> Spec:
        rows = first(table.order_by(f"{measure} desc"), [measure, *sides], MOST_BARS)
        labels = [" ⇒ ".join(map(_events, row[1:])) for row in rows]
        values = [row[0] for row in rows]
        drawn = bars(labels, values, measure.capitalize(), percent=measure == "support")
        notes = cut_note(len(rows), len(table), f"{what}, those of highest {measure}")
        return titled(drawn, f"Sequential {what}", notes)

    return {"bars": top} if has(table, measure, *sides) else {}


def _events(pattern: Sequence[object]) -> str:
    return " → ".join(map(text, pattern))
