"""Fills the page's template. Users' text reaches it only as escaped text or inside an image."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import resources

import jinja2

from sqlmine.app.report.grid import grid
from sqlmine.core.table import Table
from sqlmine.errors import InputError, LimitError


@dataclass(frozen=True)
class Picture:
    """A chart as an image, whose ids and styles cannot reach the page or another chart."""

    kind: str
    svg_base64: str


def page(title: str, sections: Sequence[tuple[str, Table | str]], facts: Mapping[str, str]) -> str:
    """The page, with each section's charts, rows, notes and SQL. Text stands in for a table."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    style, script = _asset("page.css"), _asset("page.js")
    return environment.from_string(_asset("page.html")).render(
        title=title,
        facts=facts,
        sections=[_section(heading, content) for heading, content in sections],
        style=style,
        script=script,
        style_hash=_digest(style),
        script_hash=_digest(script),
    )


def _section(heading: str, content: Table | str) -> dict[str, object]:
    if isinstance(content, str):
        return {"heading": heading, "notes": [content], "grid": None}
    rows = grid(content)
    pictures, problems = _pictures(content) if rows.total else ([], [])
    return {
        "heading": heading,
        "notes": list(dict.fromkeys([*content.info["notes"], *problems])),
        "pictures": pictures,
        "grid": rows,
        "sql": content.explain(),
    }


def _pictures(table: Table) -> tuple[list[Picture], list[str]]:
    """The charts that can be drawn, and why any other cannot."""
    from sqlmine.app.charts import kinds

    pictures, problems = [], []
    for kind in kinds(table):
        try:
            svg = table.plot(kind).to_svg()
        except (InputError, LimitError) as error:
            problems.append(f"A chart is left out. {error}")
        else:
            pictures.append(Picture(kind, base64.b64encode(svg.encode()).decode()))
    return pictures, problems


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")


def _digest(text: str) -> str:
    """How a Content-Security-Policy names the one style or script that it allows."""
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
