"""Rules as a graph. Connected items share a ring, with their rules inside it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.rows import text
from sqlmine.app.charts.shapes import BLUE, TIP, quantity

if TYPE_CHECKING:
    from sqlmine.app.charts.patterns import Rule

WIDTH = 860
LABEL_ROOM = 110
RULE_GAP = 26


def network(rules: Sequence[Rule], colours: Spec) -> Spec:
    marks: list[Spec] = []
    left = top = bottom = 0.0
    for connected in _components(rules):
        items = {repr(item): item[1] for rule in connected for item in rule.left + rule.right}
        radius = max(60, 9 * len(items), 1.3 * RULE_GAP * math.sqrt(len(connected)))
        width, height = 2 * (radius + LABEL_ROOM), 2 * radius + 60
        if left and left + width > WIDTH:
            left, top = 0, bottom
        centre = complex(left + width / 2, top + height / 2)
        left, bottom = left + width, max(bottom, top + height)
        marks += _ring(connected, items, centre, radius)
        if group := connected[0].group:
            marks.append(_at("group", centre - 1j * (radius + 22), label=group.strip("[] ")))

    def layer(part: str, mark: Spec, **encoding: object) -> Spec:
        only = [{"filter": {"field": "part", "equal": part}}]
        return {"transform": only, "mark": mark, "encoding": encoding}

    label = {"type": "text", "fontSize": 12, "limit": LABEL_ROOM + 10}
    arrow = {"type": "point", "shape": "triangle", "filled": True, "color": "#777", "size": 45}
    return {
        "data": {"values": marks},
        "width": max((mark["x"] for mark in marks), default=0) + LABEL_ROOM,
        "height": bottom,
        "encoding": {axis: quantity(axis, None, scale=None, axis=None) for axis in "xy"},
        "layer": [
            layer(
                "edge", {"type": "rule", "color": "#ccc"}, x2={"field": "x2"}, y2={"field": "y2"}
            ),
            layer("arrow", arrow, angle=quantity("angle", None, scale=None)),
            layer(
                "rule",
                {"type": "circle", "opacity": 1},
                color=quantity("lift", "Lift", scale=colours),
                size=quantity(
                    "support",
                    "Support",
                    scale={"range": [60, 220], "zero": False},
                    legend={"format": "~%", "tickCount": 3},
                ),
                **TIP,
            ),
            layer("item", {"type": "square", "color": BLUE, "size": 70, "opacity": 1}, **TIP),
            layer("east", label | {"align": "left", "dx": 9}, text={"field": "label"}),
            layer("west", label | {"align": "right", "dx": -9}, text={"field": "label"}),
            layer("group", label | {"fontWeight": "bold", "limit": 300}, text={"field": "label"}),
        ],
    }


def _components(rules: Sequence[Rule]) -> list[list[Rule]]:
    found: list[tuple[set[str], list[Rule]]] = []
    for rule in rules:
        items = {rule.group + repr(item) for item in rule.left + rule.right}
        touched = [part for part in found if part[0] & items]
        found = [part for part in found if not part[0] & items]
        joined = [other for part in touched for other in part[1]]
        found.append((items.union(*(part[0] for part in touched)), [*joined, rule]))
    return sorted((part[1] for part in found), key=len, reverse=True)


def _ring(
    rules: Sequence[Rule], items: dict[str, object], centre: complex, radius: float
) -> list[Spec]:
    marks, places = [], {}
    for i, (key, label) in enumerate(items.items()):
        places[key] = place = centre - radius * 1j ** (4 * i / len(items))
        side = "east" if place.real >= centre.real else "west"
        marks += [_at("item", place, tip=text(label)), _at(side, place, label=text(label))]
    reach = range(-int(radius // RULE_GAP), int(radius // RULE_GAP) + 1)
    steps = [RULE_GAP * complex(x + y % 2 / 2, y * 0.87) for x in reach for y in reach]
    free = [centre + step for step in steps if abs(step) < radius * 0.8]
    for rule in rules:
        starts, ends = ([places[repr(item)] for item in side] for side in (rule.left, rule.right))
        middle = sum(starts + ends) / len(starts + ends)
        spot = min(free, key=lambda place: abs(place - middle))
        if len(items) == 2:  # off the line between the two, so that each arrow can be seen
            spot = centre + 1j * (ends[0] - starts[0]) / 5
        else:
            free.remove(spot)
        marks.append(_at("rule", spot, lift=rule.lift, support=rule.support, tip=rule.tip))
        for start, end in [*((one, spot) for one in starts), *((spot, one) for one in ends)]:
            heading = (end - start) / abs(end - start)
            angle = math.degrees(math.atan2(heading.imag, heading.real)) + 90
            marks.append(_at("edge", start, x2=end.real, y2=end.imag))
            marks.append(_at("arrow", end - 12 * heading, angle=angle))
    return marks


def _at(part: str, place: complex, **more: object) -> Spec:
    return {"part": part, "x": place.real, "y": place.imag, **more}
