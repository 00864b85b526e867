"""`Chart`: a Vega-Lite specification that holds its own data, and the files made from it."""

import html
import json
import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlmine.core.writing.destination import (
    writable,
    write_whole,
)
from sqlmine.errors import InputError

Spec = dict[str, Any]

SUFFIXES = (".html", ".png", ".svg")
STYLE: Spec = {
    "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
    "background": "white",
    "padding": 12,
    "config": {
        "view": {"stroke": None},
        "title": {"anchor": "start", "fontSize": 15, "subtitleColor": "#555", "offset": 12},
        "axis": {"labelFontSize": 11, "gridColor": "#e8e8e8", "titleLimit": 400},
        "legend": {"labelFontSize": 11, "titleLimit": 200},
    },
}
PAGE = """<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>{title}</title><script>{library}</script></head>
<body>
<div id="chart"></div>
<script>vegaEmbed("#chart", {spec}, {{renderer: "svg", actions: false}});</script>
</body>
</html>
"""


class Chart:
    """It holds no connection, so it outlives its table."""

    def __init__(self, spec: Spec, inputs: Iterable[Path] = ()) -> None:
        self.spec: Spec = json.loads(json.dumps(STYLE | spec, allow_nan=False))
        """The Vega-Lite specification, as plain data."""
        self._inputs = frozenset(inputs)

    @property
    def title(self) -> str:
        return str(self.spec["title"]["text"])

    @property
    def notes(self) -> list[str]:
        """The lines under the title, which say what was reduced or left out."""
        return list(self.spec["title"].get("subtitle", []))

    def to_json(self) -> str:
        """The specification as JSON that is also safe inside a script element."""
        return json.dumps(self.spec).replace("<", "\\u003c")

    def to_altair(self) -> Any:
        return library("altair").Chart.from_dict(self.spec)

    def to_svg(self) -> str:
        return str(library("vl_convert").vegalite_to_svg(self.spec, allowed_base_urls=[]))

    def to_png(self) -> bytes:
        return bytes(library("vl_convert").svg_to_png(self.to_svg(), scale=2))

    def to_html(self) -> str:
        """A page with tooltips, which needs no network."""
        bundle = library("vl_convert").javascript_bundle()
        return PAGE.format(title=html.escape(self.title), library=bundle, spec=self.to_json())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write HTML, PNG or SVG, whole or not at all."""
        target, suffix = check_path(path, self._inputs), Path(path).suffix.lower()
        if suffix == ".png":
            content = self.to_png()
        else:
            content = (self.to_svg() if suffix == ".svg" else self.to_html()).encode()
        write_whole(target, content)

    def __repr__(self) -> str:
        return f"<Chart {self.title!r}: save it as .html, .png or .svg>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


def library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError as error:
        raise InputError("Charts need an extra: pip install 'sqlmine[charts]'.") from error


def check_path(path: str | os.PathLike[str], inputs: Iterable[Path] = ()) -> Path:
    """Fail now if a chart could not be saved here."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"Cannot tell the format of {str(path)!r}. Use {', '.join(SUFFIXES)}.")
    library("vl_convert")
    return writable(path, inputs)
