"""Tables as people read them, in a terminal or a notebook. Users' text is never interpreted."""

from __future__ import annotations

import html
import json
import math
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pyarrow as pa
from rich.cells import cell_len

if TYPE_CHECKING:
    from sqlmine.core.table import Table

PREVIEW_ROWS = 20
LONGEST_CELL = 200
"""A preview shortens a cell beyond this many characters."""
NARROWEST_WRAP = 24
"""A preview leaves out columns sooner than wrap text to less than this width."""

_GAP = "  "
_HOW_TO_GET_ALL = "Use to_arrow() or write(path) to get everything."
_HARMLESS = "\u00a0\u200c\u200d\u202f\u3000"  # spaces and joiners that scripts and emoji need


@dataclass
class _Column:
    name: str
    cells: list[str]
    is_number: bool

    @property
    def width(self) -> int:
        return max(map(cell_len, [self.name, *self.cells]))


def inert(text: str) -> str:
    """The text with control characters spelt out, so that a terminal does not obey them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _HARMLESS else repr(c)[1:-1] for c in text)


def as_text(
    table: Table, *, rows: int = PREVIEW_ROWS, width: int | None = None, hint: str = _HOW_TO_GET_ALL
) -> str:
    """A preview that fits the terminal. If anything is left out, it says so and adds `hint`."""
    width = width or shutil.get_terminal_size((100, 24)).columns
    columns, size, omissions = _preview(table, rows)
    widths = _fit(columns, width)
    shown, hidden = columns[: len(widths)], columns[len(widths) :]
    if hidden:
        omissions.append(f"Columns not shown: {', '.join(column.name for column in hidden)}.")
    footer = " ".join([size, *omissions, hint]) if omissions else size
    return "\n".join([*_header(shown, widths), *_body(shown, widths), "", *_wrap(footer, width)])


def as_lines(table: Table) -> Iterator[str]:
    """Every row and column in full, streamed. A column widens when a later batch needs it."""
    reader = table.to_batches()
    widths: list[int] = []
    for batch in reader:
        columns = _columns(batch)
        needed = [column.width for column in columns]
        if not widths:
            yield from _header(columns, needed)
        widths = list(map(max, widths or needed, needed))
        yield from _body(columns, widths)
    if not widths:
        columns = _columns(reader.schema.empty_table())
        yield from _header(columns, [column.width for column in columns])


def as_html(table: Table) -> str:
    """A preview for a notebook."""
    columns, size, omissions = _preview(table, PREVIEW_ROWS)

    def row(tag: str, cells: Iterable[str]) -> str:
        sides = ("right" if column.is_number else "left" for column in columns)
        return "".join(
            f'<{tag} style="text-align: {side}">{html.escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )

    head = row("th", (column.name for column in columns))
    body = "".join(f"<tr>{row('td', cells)}</tr>\n" for cells in _rows(columns))
    footer = " ".join([size, *omissions, _HOW_TO_GET_ALL]) if omissions else size
    # The classes keep a notebook from typesetting the text between two dollar signs.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore">\n<thead><tr>{head}</tr></thead>\n'
        f"<tbody>\n{body}</tbody>\n</table>\n<p>{footer}</p>"
    )


def _preview(table: Table, rows: int) -> tuple[list[_Column], str, list[str]]:
    """The first rows, a sentence on the table's size, and one on each thing left out."""
    first = table.warehouse.engine.fetch(table.output(limit=rows).query)
    total = len(table) if first.num_rows == rows else first.num_rows
    columns = _columns(first)
    omissions = [f"The first {rows} are shown."] if total > rows else []
    if any(len(cell) > LONGEST_CELL for column in columns for cell in column.cells):
        omissions.append("Long values are cut at '...'.")
        for column in columns:
            column.cells = [
                cell[:LONGEST_CELL] + "..." * (len(cell) > LONGEST_CELL) for cell in column.cells
            ]
    return columns, f"{total:,} {'row' if total == 1 else 'rows'}.", omissions


def _fit(columns: list[_Column], width: int) -> list[int]:
    """The widths of as many leading columns as fit, with the widest text wrapped first."""
    widths: list[int] = []
    floors: list[int] = []
    for column in columns:
        floor = column.width if column.is_number else min(column.width, NARROWEST_WRAP)
        if floors and sum(floors) + floor + len(_GAP) * len(floors) > width:
            break
        widths.append(column.width)
        floors.append(min(floor, width))
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - width):
        shrinkable = (i for i, floor in enumerate(floors) if widths[i] > floor)
        widths[max(shrinkable, key=widths.__getitem__)] -= 1
    return widths


def _header(columns: list[_Column], widths: list[int]) -> Iterator[str]:
    yield from _lines([column.name for column in columns], columns, widths)
    yield _GAP.join("-" * width for width in widths)


def _body(columns: list[_Column], widths: list[int]) -> Iterator[str]:
    for cells in _rows(columns):
        yield from _lines(cells, columns, widths)


def _rows(columns: list[_Column]) -> Iterator[tuple[str, ...]]:
    return zip(*(column.cells for column in columns), strict=True)


def _lines(cells: Iterable[str], columns: list[_Column], widths: list[int]) -> Iterator[str]:
    """One row, on as many lines as its cells need."""
    wrapped = [_wrap(cell, width) for cell, width in zip(cells, widths, strict=True)]
    for line in range(max(map(len, wrapped))):
        padded = []
        for parts, column, width in zip(wrapped, columns, widths, strict=True):
            text = parts[line] if line < len(parts) else ""
            padding = " " * (width - cell_len(text))
            padded.append(padding + text if column.is_number else text + padding)
        yield _GAP.join(padded).rstrip(" ")


def _wrap(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    from rich.console import Console
    from rich.text import Text

    return [line.plain.rstrip(" ") for line in Text(text).wrap(Console(), width, overflow="fold")]


def _columns(rows: pa.Table | pa.RecordBatch) -> list[_Column]:
    kinds = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    return [
        _Column(inert(name), cells_of(values), any(is_kind(values.type) for is_kind in kinds))
        for name, values in zip(rows.column_names, rows.columns, strict=True)
    ]


def cells_of(values: pa.Array | pa.ChunkedArray) -> list[str]:
    if pa.types.is_floating(values.type):
        return _floats(values.to_pylist())
    if pa.types.is_date(values.type) or pa.types.is_timestamp(values.type):
        # Python's own dates hold neither nanoseconds nor years past 9999.
        import pyarrow.compute as pc

        values = pc.replace_substring_regex(values.cast(pa.string()), r"\.0+($|[Z+-])", r"\1")
    return [inert(_text(value)) for value in values.to_pylist()]


def _floats(values: list[float | None]) -> list[str]:
    """One number of decimals for the column, which gives its smallest value four digits."""

    def is_plain(value: float) -> bool:
        return value == 0 or 1e-4 <= abs(value) < 1e15

    smallest = min((abs(value) for value in values if value and is_plain(value)), default=1)
    decimals = max(2, 3 - math.floor(math.log10(smallest)))
    return [
        "NULL" if value is None else format(value, f".{decimals}f" if is_plain(value) else ".3e")
        for value in values
    ]


def _text(value: object, nested: bool = False) -> str:
    match value:
        case None:
            return "NULL"
        case bool():
            return str(value).lower()
        case pa.MonthDayNano():
            return f"{value.months} months {value.days} days {value.nanoseconds / 1e9} seconds"
        case list() | tuple():
            return f"[{', '.join(_text(part, nested=True) for part in value)}]"
        case dict():
            pairs = (f"{key}: {_text(part, nested=True)}" for key, part in value.items())
            return f"{{{', '.join(pairs)}}}"
        case str() if value == "NULL" or (nested and ("," in value or not value)):
            return json.dumps(value, ensure_ascii=False)  # quoted where it could be misread
    return str(value)
