"""Charts of itemsets and rules."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.app.charts import Drawings
from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.network import network
from sqlmine.app.charts.rows import (
    MOST_BARS,
    Row,
    cut_note,
    distinct,
    figure,
    first,
    has,
    reduced,
    text,
)
from sqlmine.app.charts.shapes import TIP, WIDTH, bars, heat_map, quantity, titled
from sqlmine.core.table import Table

MOST_POINTS = 2000
MOST_IN_MATRIX = 30
MOST_IN_NETWORK = 30
LIFT: Spec = {"range": ["#f2b45a", "#c8432f", "#4b1450"], "interpolate": "rgb"}


@dataclass(frozen=True)
class Rule:
    """Each item is its value and its label."""

    group: str
    left: list[Row]
    right: list[Row]
    support: float
    confidence: float
    lift: float

    @property
    def sides(self) -> tuple[str, str]:
        left, right = (text([label for _, label in side]) for side in (self.left, self.right))
        return self.group + left, right

    @property
    def tip(self) -> str:
        return (
            f"{' → '.join(self.sides)}: support {figure(100 * self.support)}%, "
            f"confidence {figure(100 * self.confidence)}%, lift {figure(self.lift)}"
        )


def itemsets(table: Table, options: Mapping[str, Any]) -> Drawings:
    by, items = _groups(table, options), _labelled(table, "labels", "items", options)

    def top() -> Spec:
        rows = first(table.order_by("support desc"), [items, "support", *by], MOST_BARS)
        labels = [_group(by, row[2:]) + text(row[0]) for row in rows]
        drawn = bars(labels, [row[1] for row in rows], "Support", percent=True)
        notes = cut_note(len(rows), len(table), "itemsets, those of highest support")
        return titled(drawn, "Frequent itemsets", notes)

    return {"bars": top} if has(table, items, "support") else {}


def rules(table: Table, options: Mapping[str, Any]) -> Drawings:
    by = _groups(table, options)
    sides = ["antecedent", "consequent"]
    labels = [_labelled(table, f"{side}_labels", side, options) for side in sides]
    needed = [*sides, *labels, "support", "confidence", "lift"]

    def best(most: int) -> tuple[list[Rule], list[str]]:
        found = [
            Rule(
                _group(by, row[7:]),
                list(zip(row[0], row[2], strict=True)),
                list(zip(row[1], row[3], strict=True)),
                *row[4:7],
            )
            for row in first(table.order_by("lift desc"), [*needed, *by], most)
        ]
        return found, cut_note(len(found), len(table), "rules, those of highest lift")

    def scatter() -> Spec:
        notes = [f"All groups of {text(by)} together."] if by else []
        points: list[Row]
        if (total := len(table)) <= MOST_POINTS:
            points = [(r.support, r.confidence, r.lift, 1, r.tip) for r in best(MOST_POINTS)[0]]
        else:
            points = [
                (*row, f"{row[3]:,} rules, lift up to {figure(row[2])}")
                for row in reduced(table, "rule_cells")
            ]
            notes.append(
                f"{total:,} rules merged into {len(points):,} points, "
                "each coloured by its highest lift."
            )
        return titled(_scatter(points, total > MOST_POINTS), "Association rules", notes)

    def graph() -> Spec:
        found, notes = best(MOST_IN_NETWORK)
        legend = "Each circle is a rule. Arrows lead from its antecedent to its consequent."
        return titled(network(found, LIFT), "Association rules", [legend, *notes])

    def matrix() -> Spec:
        found, notes = best(MOST_IN_MATRIX)
        down = _axis([((r.group, r.left), r.sides[0]) for r in found])
        across = _axis([(r.right, r.sides[1]) for r in found])
        cells = [((r.group, r.left), r.right, r.lift, figure(r.lift)) for r in found]
        drawn = heat_map(cells, down, across, ("Antecedent", "Consequent", "Lift"))
        return titled(drawn, "Lift of association rules", notes)

    return {"scatter": scatter, "network": graph, "matrix": matrix} if has(table, *needed) else {}


def numeric_rules(table: Table, options: Mapping[str, Any]) -> Drawings:
    by = _groups(table, options)
    items = _labelled(table, "antecedent_labels", "antecedent", options)
    needed = [items, "mean", "rest_mean"]

    def gaps() -> Spec:
        rows = first(table, [*needed, *by], MOST_BARS)
        labels = [_group(by, row[3:]) + text(row[0]) for row in rows]
        sizes = [None if row[2] is None else row[1] - row[2] for row in rows]
        drawn = bars(labels, sizes, "Mean, less that of the other baskets")
        notes = cut_note(len(rows), len(table), "rules, the first in the table")
        return titled(drawn, f"Differences in {text(options.get('target'))}", notes)

    return {"bars": gaps} if has(table, *needed) else {}


def _axis(labelled: Sequence[tuple[object, str]]) -> dict[str, str]:
    once = {repr(key): label for key, label in labelled}
    return dict(zip(once, distinct(once.values()), strict=True))


def _scatter(points: Sequence[Row], merged: bool) -> Spec:
    fields = ("support", "confidence", "lift", "rules", "tip")
    supports = [point[0] for point in points] or [1]
    is_wide = min(supports) > 0 and math.log10(max(supports) / min(supports)) > 1.3
    percent = {"format": "~%", "tickCount": 6}
    scale = {"type": "log" if is_wide else "linear", "zero": False, "padding": 12, "nice": False}
    lowest = min([0.9, *(math.floor(point[1] * 10) / 10 for point in points)])
    size = (
        quantity("rules", "Rules", scale={"range": [15, 200], "zero": False})
        if merged
        else {"value": 60}
    )
    return {
        "data": {"values": [dict(zip(fields, point, strict=True)) for point in points[::-1]]},
        "width": WIDTH,
        "height": 340,
        "mark": {"type": "circle", "opacity": 0.8},
        "encoding": {
            "x": quantity("support", "Support", axis=percent, scale=scale),
            "y": quantity("confidence", "Confidence", axis=percent, scale={"domain": [lowest, 1]}),
            "color": quantity("lift", "Lift", scale=LIFT),
            "size": size,
            **TIP,
        },
    }


def _groups(table: Table, options: Mapping[str, Any]) -> list[str]:
    asked = {name.strip().casefold() for name in options.get("by") or ()}
    return [column.name for column in table.columns if column.name.strip().casefold() in asked]


def _labelled(table: Table, labels: str, items: str, options: Mapping[str, Any]) -> str:
    return labels if has(table, labels) and labels not in _groups(table, options) else items


def _group(by: Sequence[str], values: Row) -> str:
    pairs = [f"{text(name)}={text(value)}" for name, value in zip(by, values, strict=True)]
    return f"[{', '.join(pairs)}] " if by else ""
