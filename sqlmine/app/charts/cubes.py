"""Charts of cubes, their views and their pivots."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from sqlmine.app.charts import Drawings
from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.rows import (
    MOST_BARS,
    MOST_MEMBERS,
    cut_note,
    figure,
    first,
    grid,
    has,
    path,
    text,
)
from sqlmine.app.charts.shapes import MOST_PANELS, bars, heat_map, named, panels, titled
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table


def cube(table: Table, options: Mapping[str, Any]) -> Drawings:
    """The coarsest stored cuboids: usually each dimension's top level."""
    stored = [levels for levels in options["cuboids"] if levels] or options["cuboids"]
    coarsest = [levels for levels in stored if len(levels) == min(map(len, stored))]
    measure = _measure(table, options["measures"])

    def draw(measure: str) -> Spec:
        parts, notes = [], []
        for levels in coarsest[:MOST_PANELS]:
            cells = Statements(table.warehouse.engine).query(
                "app/charts/cuboid", relation=table.relation, levels=levels
            )
            cuboid = Table(table.warehouse, cells, order=table.order, members=table.members)
            drawn, cut = _bars(cuboid, levels, measure)
            if drawn["data"]["values"]:
                parts.append((text(levels) or "Total", drawn))
                notes += cut
        notes += cut_note(min(len(coarsest), MOST_PANELS), len(coarsest), "cuboids")
        return titled(panels(parts), f"{text(measure)} at the cube's highest levels", notes)

    needed = [level for levels in coarsest for level in levels]
    return {"bars": partial(draw, measure)} if measure and has(table, "cuboid", *needed) else {}


def view(table: Table, options: Mapping[str, Any]) -> Drawings:
    axes = [options["paths"][level] for level in options["levels"]]
    levels = [level for axis in axes for level in axis]
    measure = _measure(table, options["measures"])
    if measure is None or not has(table, *levels):
        return {}
    title = f"{text(measure)} by {text(options['levels'])}" if axes else text(measure)

    def as_bars() -> Spec:
        drawn, notes = _bars(table, levels, measure)
        return titled(drawn, title, notes)

    def as_heat_map() -> Spec:
        values, keys = ["count", measure], options["sort_keys"]
        found, down, across, notes = grid(table, axes[0], axes[1], values, keys)
        cells = [(row, column, value, figure(value)) for row, column, (_, value) in found]
        titles = (text(axes[0]), text(axes[1]), text(measure))
        return titled(heat_map(cells, named(down), named(across), titles), title, notes)

    if len(axes) == 2 and has(table, "count"):
        return {"heatmap": as_heat_map, "bars": as_bars}
    return {"bars": as_bars}


def pivot(table: Table, options: Mapping[str, Any]) -> Drawings:
    levels, total = options["rows"], options["total"]
    headings = [name for name in options["headings"] if has(table, name)]

    def draw() -> Spec:
        shown, depth = headings[:MOST_MEMBERS], len(levels)
        found = first(table, [*levels, *shown], MOST_MEMBERS + 2)
        body = [row for row in found if total is None or row[0] != total]
        rows = body[:MOST_MEMBERS]
        cells = [
            (row[:depth], heading, value, figure(value))
            for row in rows
            for heading, value in zip(shown, row[depth:], strict=True)
            if value is not None
        ]
        notes = cut_note(len(shown), len(headings), "columns, from the left")
        if len(body) > len(rows):
            notes.append(f"Showing the first {len(rows)} of the pivot's {len(table):,} rows.")
        titles = (text(levels), text(options["columns"]), text(options["measure"]))
        drawn = heat_map(cells, named([row[:depth] for row in rows]), named(shown), titles)
        return titled(drawn, f"{titles[2]} by {titles[0]} and {titles[1]}", notes)

    return {"heatmap": draw} if has(table, *levels) and _measure(table, headings) else {}


def _measure(table: Table, names: Sequence[str]) -> str | None:
    numbers = {column.name for column in table.columns if column.is_number}
    return next((name for name in names if name in numbers), None)


def _bars(table: Table, levels: Sequence[str], measure: str) -> tuple[Spec, list[str]]:
    """Members keep their own order, unless only the largest fit."""
    total = len(table)
    ranked = table.order_by(measure, descending=True) if total > MOST_BARS else table
    rows = first(ranked, [measure, *levels], MOST_BARS)
    drawn = bars([path(row[1:]) or "Total" for row in rows], [r[0] for r in rows], text(measure))
    return drawn, cut_note(len(rows), total, f"cells of {text(levels)}, the largest")
