"""Charts of histograms and of fitted bins."""

import datetime
import math
import textwrap
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from sqlmine.app.charts import Drawings
from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.rows import Row, cut_note, figure, grid, has, number, reduced, text
from sqlmine.app.charts.shapes import BLUE, MOST_PANELS, TIP, heat_map, panels, quantity, titled
from sqlmine.core.columns import Name
from sqlmine.core.table import Table
from sqlmine.prepare.bins import Bins
from sqlmine.prepare.smoothing import BinSmoothing

MOST_BUCKETS = 1000
MERGED_BUCKETS = 100
MOST_MARKED_CUTS = 12
DAY = 86_400_000


def histogram(table: Table, options: Mapping[str, Any]) -> Drawings:
    if options["joint"]:
        return _joint(table)

    def draw() -> Spec:
        rows = reduced(
            table,
            "buckets",
            name=Name("column"),
            low=table.column("low"),
            most=MOST_BUCKETS,
            merged=MERGED_BUCKETS,
        )
        found = {name: list(part) for name, part in groupby(rows, key=lambda row: row[0])}
        fitted = [one.column for one in table.model.bins] if table.model else options["columns"]
        names = list(dict.fromkeys([*(name for name in fitted if name in found), *found]))
        notes = [
            f"{text(name)}: {found[name][0][4]:,} values merged into {len(found[name])} buckets."
            for name in names[:MOST_PANELS]
            if found[name][0][4] > MOST_BUCKETS
        ]
        buckets = [(name, [row[1:4] for row in found[name]]) for name in names]
        return _histograms("Distributions", buckets, notes)

    return {"histogram": draw} if has(table, "column", "low", "high", "count") else {}


def bins(table: Table, options: Mapping[str, Any]) -> Drawings:
    model = table.model
    if isinstance(model, BinSmoothing):
        fitted = [part.bins for part in model.smoothed]
    else:
        fitted = model.bins if isinstance(model, Bins) else []
    fitted = [one for one in fitted if has(table, one.column)]

    def draw() -> Spec:
        buckets = []
        for one in fitted:
            edges = [one.bound(edge) for edge in one.edges if edge is not None]
            if len(edges) == len(one.edges):
                counts: Sequence[int | None] = one.counts or [None] * len(one.labels)
                ranges = zip(pairwise(edges), counts, strict=True)
                buckets.append((one.column, [(*ends, count) for ends, count in ranges]))
        return _histograms("Bins and their cuts", buckets, ["As fitted, on all the rows given."])

    return {"histogram": draw} if fitted else {}


def _joint(table: Table) -> Drawings:
    names = [column.name[:-4] for column in table.columns if column.name.endswith("_low")]
    axes = [[f"{name}_low", f"{name}_high"] for name in names[:2]]

    def draw() -> Spec:
        if len(axes) == 1:
            found, _, _, notes = grid(table, axes[0], axes[0], ["count"])
            buckets = sorted((*ends, count) for ends, _, (count,) in found)
            return _histograms("Distribution", [(names[0], buckets)] if found else [], notes)
        found, down, across, notes = grid(table, axes[1], axes[0], ["count"])
        if names[2:]:
            notes.append(f"Summed over {text(names[2:])}.")
        cells = [(y, x, count, figure(count)) for y, x, (count,) in found]
        y, x = ({repr(ends): _span(*ends) for ends in axis} for axis in (down[::-1], across))
        drawn = heat_map(cells, y, x, (text(names[1]), text(names[0]), "Rows"))
        return titled(drawn, f"Joint distribution of {text(names[0])} and {text(names[1])}", notes)

    is_whole = axes and has(table, "count", *(name for axis in axes for name in axis))
    return {"heatmap" if len(axes) == 2 else "histogram": draw} if is_whole else {}


def _histograms(title: str, columns: Sequence[tuple[str, list[Row]]], notes: list[str]) -> Spec:
    parts = [(text(name), _panel(buckets)) for name, buckets in columns[:MOST_PANELS]]
    return titled(panels(parts), title, notes + cut_note(len(parts), len(columns), "columns"))


def _panel(buckets: Sequence[Row]) -> Spec:
    """Where widths differ, area shows the count, as height would mislead."""
    is_time = isinstance(buckets[0][0], datetime.date)
    spans = [(_place(low), _place(high)) for low, high, _ in buckets]
    widths = [high - low for low, high in spans]
    is_counted = buckets[0][2] is not None
    slack = DAY if type(buckets[0][0]) is datetime.date else 0  # cuts fall on whole days
    is_even = math.isclose(min(widths), max(widths), rel_tol=0.02, abs_tol=slack)
    is_density = is_counted and min(widths) > 0 and not is_even
    rows = []
    for (low, high, count), (start, end) in zip(buckets, spans, strict=True):
        height = count / (end - start) * (DAY if is_time else 1) if is_density else count
        tip = _span(low, high) + (f": {count:,.0f} rows" if is_counted else "")
        y = number(height) if is_counted else 1
        rows.append({"x": start, "x2": end, "y": y, "point": start == end, "tip": tip})
    edges = sorted({edge for span in spans for edge in span})
    x = quantity("x", None, scale={"zero": False, "nice": False, "padding": 8})
    x["axis"] = {"grid": False, "labelOverlap": "greedy", "labelSeparation": 6, "labelFlush": False}
    if is_time:
        x |= {"type": "temporal", "scale": {"type": "utc", "padding": 8}}
    elif len(edges) <= MOST_MARKED_CUTS + 2:
        gap = min((high - low for low, high in pairwise(edges)), default=1)
        digits = 4 + math.log10(max(1, max(map(abs, edges)) / gap))
        x["axis"] |= {"values": edges, "format": f",.{int(min(digits, 15))}~r"}
    title = f"Rows per {'day' if is_time else 'unit'}" if is_density else "Rows"
    y_axis = quantity("y", title, stack=None, axis={"tickCount": 5} if is_counted else None)

    def layer(point: bool, mark: Spec, **more: object) -> Spec:
        only = [{"filter": {"field": "point", "equal": point}}]
        encoding = {"x": x, "y": y_axis, "y2": {"datum": 0}, **TIP, **more}
        return {"transform": only, "mark": {"color": BLUE, **mark}, "encoding": encoding}

    layers = [
        layer(False, {"type": "rect", "opacity": 0.85}, x2={"field": "x2"}),
        layer(True, {"type": "rule", "strokeWidth": max(1, min(14, 160 // len(rows)))}),
    ]
    panel: Spec = {"data": {"values": rows}, "width": 340, "height": 170, "layer": layers}
    if 1 < len(rows) <= MOST_MARKED_CUTS + 1 and max(widths) > 0:
        cuts = {"values": [{"x": start} for start, _ in spans[1:]]}
        dashed = {"type": "rule", "color": "#c8432f", "strokeDash": [4, 3]}
        layers.append({"data": cuts, "mark": dashed, "encoding": {"x": x}})
        if not is_even:  # they may be too close together for the axis to name
            listed = ", ".join(text(bucket[0]) for bucket in buckets[1:])
            panel["title"] = {"subtitle": textwrap.wrap(f"Cuts at {listed}", 52)}
    return panel


def _place(bound: Any) -> float:
    """Times count milliseconds, and read as UTC so that no viewer's zone moves them."""
    if not isinstance(bound, datetime.date):
        return float(bound)
    if not isinstance(bound, datetime.datetime):
        bound = datetime.datetime.combine(bound, datetime.time())
    return float(bound.replace(tzinfo=bound.tzinfo or datetime.UTC).timestamp() * 1000)


def _span(low: object, high: object) -> str:
    return text(low) if low == high else f"{text(low)} to {text(high)}"
