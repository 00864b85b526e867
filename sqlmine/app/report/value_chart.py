"""The picture of a report's commonest values."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from sqlmine.app.charts import Drawings
from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.rows import cut_note, first, text
from sqlmine.app.charts.shapes import MOST_PANELS, bars, panels, titled
from sqlmine.core.table import Table


def commonest(table: Table, _options: Mapping[str, Any]) -> Drawings:
    def draw() -> Spec:
        rows = first(table, ["column", "value", "share"], len(table))
        parts = []
        for name, group in groupby(rows, key=lambda row: row[0]):
            _, values, shares = zip(*group, strict=True)
            drawn = bars(list(map(text, values)), shares, "Share of rows", percent=True)
            parts.append((text(name), drawn | {"width": 200}))
        shown = parts[:MOST_PANELS]
        return titled(
            panels(shown), "Commonest values", cut_note(len(shown), len(parts), "columns")
        )

    return {"bars": draw}
