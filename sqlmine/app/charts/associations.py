"""Charts of correlations and contingency tables."""

import math
from collections.abc import Mapping
from typing import Any

from sqlmine.app.charts import Drawings
from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.rows import MOST_MEMBERS, cut_note, figure, grid, has, reduced, text
from sqlmine.app.charts.shapes import DIVERGING, heat_map, named, titled
from sqlmine.core.table import Table

MEASURES = {
    "pearson": "Pearson's r",
    "spearman": "Spearman's rho",
    "chi2": "Cramér's V (no sign)",
    "correlation_ratio": "correlation ratio (no sign)",
}


def correlate(table: Table, options: Mapping[str, Any]) -> Drawings:
    def draw() -> Spec:
        pairs = reduced(table, "strongest_pairs", most=MOST_MEMBERS)
        present = {name for pair in pairs for name in pair[:2]}
        names = named(
            [*(n for n in table.info.get("columns", ()) if n in present), *sorted(present)]
        )
        cells = [
            (one, other, value, "n/a" if value is None else f"{round(value, 2) + 0:.2f}")
            for x, y, value, _ in pairs
            for one, other in ((x, y), (y, x))
        ]
        used = [MEASURES.get(method, method) for method in sorted({pair[3] for pair in pairs})]
        notes = [f"Measured by {', '.join(used)}."] if used else []
        notes += cut_note(len(pairs), len(table), "pairs, among the most strongly related columns")
        scale = DIVERGING | {"domain": [-1, 0, 1]}
        drawn = heat_map(cells, names, names, (None, None, "Strength"), scale)
        return titled(drawn, "Correlations", notes)

    return {"heatmap": draw} if has(table, "x", "y", "value", "method") else {}


def contingency(table: Table, options: Mapping[str, Any]) -> Drawings:
    def draw() -> Spec:
        found, down, across, notes = grid(table, ["x"], ["y"], ["observed", "expected"])
        cells = [
            (x, y, (seen - due) / math.sqrt(due) if due else None, figure(seen))
            for x, y, (seen, due) in found
        ]
        reach = max([2, *(abs(cell[2] or 0) for cell in cells)])
        x, y = text(options["x"]), text(options["y"])
        scale = DIVERGING | {"domain": [-reach, 0, reach]}
        drawn = heat_map(cells, named(down), named(across), (x, y, "Residual"), scale)
        legend = "Rows observed. Blue is more than independence would give, and orange fewer."
        return titled(drawn, f"{x} and {y}", [legend, *notes])

    return {"heatmap": draw} if has(table, "x", "y", "observed", "expected") else {}
