"""Brings a few rows out of the engine, and turns their values into labels and numbers."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import pyarrow as pa

from sqlmine.core.display import inert
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table

Row = tuple[Any, ...]

LONGEST_TEXT = 200
MOST_BARS = 30
MOST_MEMBERS = 30
MISSING = "(missing)"


def has(table: Table, *names: str) -> bool:
    return set(names) <= {column.name for column in table.columns}


def first(table: Table, names: Sequence[str], most: int) -> list[Row]:
    """These columns of the first rows. A name may be repeated."""
    once = list(dict.fromkeys(names))
    found = table.warehouse.engine.fetch(table.select(once).output(limit=most).query)
    return _tuples(found.select([once.index(name) for name in names]))


def reduced(table: Table, template: str, **parameters: object) -> list[Row]:
    statements = Statements(table.warehouse.engine)
    return _tuples(
        statements.fetch(f"app/charts/{template}", relation=table.relation, **parameters)
    )


def grid(
    table: Table,
    down: Sequence[str],
    across: Sequence[str],
    values: Sequence[str],
    sort_keys: Mapping[str, str] | None = None,
) -> tuple[list[tuple[Row, Row, Row]], list[Row], list[Row], list[str]]:
    """The cells among each axis's heaviest members, the members in order, and a note if cut.

    The first value is the weight. Values are summed over any other columns. `sort_keys` names the
    hidden column that orders a column's members, where there is one.
    """
    carried = {key.name: key for key in table.order}

    def described(name: str) -> dict[str, object]:
        return {"column": table.column(name), "by": carried.get((sort_keys or {}).get(name, ""))}

    found = reduced(
        table,
        "grid",
        axes=[[described(name) for name in axis] for axis in (down, across)],
        measures=[table.column(name) for name in values],
        most=MOST_MEMBERS,
    )
    middle, end = 4 + len(down), 4 + len(down) + len(across)
    cells = [(row[4:middle], row[middle:end], row[end:]) for row in found]
    rows = [member for _, member in sorted({r[0]: r[4:middle] for r in found}.items())]
    columns = [member for _, member in sorted({r[1]: r[middle:end] for r in found}.items())]
    notes = []
    if found and max(found[0][2:4]) > MOST_MEMBERS:
        notes = [
            f"The commonest {len(rows)} of {found[0][2]:,} rows "
            f"and {len(columns)} of {found[0][3]:,} columns."
        ]
    return cells, rows, columns, notes


def cut_note(shown: int, total: int, what: str) -> list[str]:
    return [f"Showing {shown:,} of {total:,} {what}."] if shown < total else []


def number(value: Any) -> float | None:
    """What can be placed on a scale."""
    return float(value) if value is not None and math.isfinite(value) else None


def text(value: object) -> str:
    """A member or a name, on one line."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return MISSING
    if isinstance(value, list | tuple):
        spelt = ", ".join(map(text, value))
    elif isinstance(value, float):
        spelt = f"{value:.12g}"
    else:
        spelt = inert(str(value).lower() if isinstance(value, bool) else str(value)) or "(empty)"
    return spelt if len(spelt) <= LONGEST_TEXT else f"{spelt[:LONGEST_TEXT]}…"


def path(value: object) -> str:
    """A member under its ancestors, without any that its own name repeats, as 2025-Q1 does."""
    if not isinstance(value, tuple):
        return text(value)
    names = [text(part) for part in value]
    kept = [one for one, below in pairwise([*names, ""]) if not below.startswith(f"{one}-")]
    return " / ".join(kept)


def figure(value: Any) -> str:
    """A measure, with the digits that a reader needs."""
    if value is None or math.isnan(value):
        return "undefined"
    return f"{value:,.0f}" if 100 <= abs(float(value)) < 1e15 else f"{float(value):.3g}"


def distinct(labels: Iterable[str]) -> list[str]:
    """Things that read alike must not share a place on an axis."""
    taken: dict[str, None] = {}
    for label in labels:
        name, repeat = label, 1
        while name in taken:
            repeat += 1
            name = f"{label} ({repeat})"
        taken[name] = None
    return list(taken)


def _tuples(table: pa.Table) -> list[Row]:
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))
