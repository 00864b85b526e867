"""Shapes that charts share. Fields have fixed names, and users' text is only ever a value."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.app.charts.chart import Spec
from sqlmine.app.charts.rows import distinct, figure, number, path

BLUE = "#3b74a8"
WIDTH = 480
MOST_PANELS = 12
BLUES: Spec = {"range": ["#e3eef8", "#5fa2d6"], "interpolate": "rgb"}
DIVERGING: Spec = {"range": ["#e8845c", "#f7f7f7", "#5fa2d6"], "interpolate": "rgb"}
"""Both stay light enough for dark text."""
TIP: Spec = {"tooltip": {"field": "tip"}, "description": {"field": "tip"}}


def titled(spec: Spec, title: str, notes: Sequence[str] = ()) -> Spec:
    """A drawing with nothing in it says so."""
    if spec.get("data") == {"values": []} or spec.get("concat") == []:
        mark = {"type": "text", "text": "Nothing to draw", "fontSize": 14, "color": "#777"}
        spec = {"data": {"values": [{}]}, "mark": mark, "width": WIDTH, "height": 60}
    subtitle = {"subtitle": list(notes)} if notes else {}
    return spec | {"title": {"text": title, "limit": 900, **subtitle}}


def panels(parts: Sequence[tuple[str, Spec]], columns: int = 2) -> Spec:
    style = {"fontSize": 12, "offset": 6, "limit": 320, "frame": "group"}
    return {
        "concat": [
            spec | {"title": {"text": name, **style, **spec.get("title", {})}}
            for name, spec in parts
        ],
        "columns": columns,
        "spacing": 28,
        "resolve": {"scale": {"color": "independent"}},
    }


def quantity(field: str, title: str | None, **more: object) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def members(field: str, labels: Sequence[str], title: str | None = None, **axis: object) -> Spec:
    return {
        "field": field,
        "type": "nominal",
        "scale": {"domain": list(labels)},
        "axis": {"title": title, "labelLimit": 380, "ticks": False, "labelPadding": 6, **axis},
    }


def bars(labels: Sequence[str], values: Sequence[Any], measure: str, percent: bool = False) -> Spec:
    """One bar to a label. A value that has no length is still written out."""
    labels = distinct(labels)
    rows = []
    for label, value in zip(labels, values, strict=True):
        size = number(value) or 0
        shown = f"{100 * size:.3g}%" if percent and value is not None else figure(value)
        tip = f"{label}: {shown}"
        rows.append({"y": label, "x": size, "end": max(size, 0), "shown": shown, "tip": tip})
    axis = {"tickCount": 4, "labelFlush": False, "labelSeparation": 6} | (
        {"format": "~%"} if percent else {}
    )
    return {
        "data": {"values": rows},
        "width": 360,
        "height": {"step": 20},
        "encoding": {"y": members("y", labels), **TIP},
        "layer": [
            {
                "mark": {"type": "bar", "color": BLUE},
                "encoding": {"x": quantity("x", measure, axis=axis, stack=None)},
            },
            {
                "mark": {"type": "text", "align": "left", "dx": 4},
                "encoding": {"x": quantity("end", measure), "text": {"field": "shown"}},
            },
        ],
    }


def named(keys: Sequence[Any]) -> dict[str, str]:
    """Labels for an axis's members, by `repr`, as lists and NaN make poor keys."""
    once = {repr(key): key for key in keys}
    return dict(zip(once, distinct(map(path, once.values())), strict=True))


def heat_map(
    cells: Sequence[tuple[Any, Any, Any, str]],
    down: Mapping[str, str],
    across: Mapping[str, str],
    titles: tuple[str | None, str | None, str],
    scale: Spec = BLUES,
) -> Spec:
    """Cells are row, column, value and text. `titles` name the rows, columns and colour."""
    rows = []
    for row, column, value, shown in cells:
        y, x = down[repr(row)], across[repr(column)]
        tip = f"{y} | {x}: {shown}"
        rows.append({"y": y, "x": x, "value": number(value), "shown": shown, "tip": tip})
    step = max(36, 7 * max((len(cell[3]) for cell in cells), default=0) + 10)
    step = max(step, min(90, WIDTH // max(len(across), 1)))
    fits = all(6 * len(label) < step for label in across.values())
    return {
        "data": {"values": rows},
        "width": {"step": step},
        "height": {"step": 24 if len(down) > 8 else 36},
        "encoding": {
            "y": members(
                "y", [*down.values()], titles[0], domain=False, maxExtent=400, grid=True, zindex=0
            ),
            "x": members(
                "x",
                [*across.values()],
                titles[1],
                domain=False,
                grid=True,
                zindex=0,
                labelAngle=0 if fits else -40,
            ),
            **TIP,
        },
        "layer": [
            {
                "mark": {"type": "rect", "stroke": "white"},
                "encoding": {"color": quantity("value", titles[2], scale=scale)},
            },
            {"mark": {"type": "text", "fontSize": 11}, "encoding": {"text": {"field": "shown"}}},
        ],
    }
