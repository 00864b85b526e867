"""The first rows of a table, as text to show and ranks to sort by."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.core.columns import Column
from sqlmine.core.display import cells_of, inert
from sqlmine.core.table import Table

MOST_ROWS = 1000
LONGEST_CELL = 1000


@dataclass(frozen=True)
class Cell:
    text: str
    rank: int | None
    """Its place in the column, so that a browser never compares rounded text. None if missing."""
    is_number: bool


@dataclass(frozen=True)
class Grid:
    head: list[Cell]
    rows: list[tuple[Cell, ...]]
    total: int
    cut_at: int | None
    """Set if some text was longer than this."""


def grid(table: Table) -> Grid:
    first = table.warehouse.engine.fetch(table.output(limit=MOST_ROWS).query)
    columns, is_cut = [], False
    for column, values in zip(table.columns, first.columns, strict=True):
        texts = _texts(values)
        is_cut |= any(len(text) > LONGEST_CELL for text in texts)
        columns.append(
            [
                Cell(text[:LONGEST_CELL] + "…" * (len(text) > LONGEST_CELL), rank, column.is_number)
                for text, rank in zip(texts, _ranks(column, values, texts), strict=True)
            ]
        )
    return Grid(
        head=[Cell(inert(column.name), None, column.is_number) for column in table.columns],
        rows=list(zip(*columns, strict=True)),
        total=len(table) if first.num_rows == MOST_ROWS else first.num_rows,
        cut_at=LONGEST_CELL if is_cut else None,
    )


def _texts(values: pa.ChunkedArray) -> list[str]:
    """A list goes without its brackets, since its cell already bounds it."""
    texts = cells_of(values)
    if pa.types.is_list(values.type) or pa.types.is_large_list(values.type):
        return [text[1:-1] if text.startswith("[") and text != "[]" else text for text in texts]
    return texts


def _ranks(column: Column, values: pa.ChunkedArray, texts: list[str]) -> list[int | None]:
    keys: list[Any]
    if column.members:
        places = {label: place for place, label in enumerate(column.members)}
        keys = [places.get(label, len(places)) for label in values.to_pylist()]
    elif column.is_number or column.is_time:
        keys = pc.rank(values, tiebreaker="dense").to_pylist()
    elif values.type == pa.month_day_nano_interval():
        spans = (span or pa.MonthDayNano([0, 0, 0]) for span in values.to_pylist())
        keys = [(30 * months + days) * 86_400 * 10**9 + nanos for months, days, nanos in spans]
    else:
        keys = [text.casefold() for text in texts]
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    missing = pc.is_null(values, nan_is_null=True).to_pylist()
    return [None if absent else ranks[key] for key, absent in zip(keys, missing, strict=True)]
