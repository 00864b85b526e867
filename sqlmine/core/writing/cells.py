"""A table as the flat cells that CSV and spreadsheets hold."""

import re
from collections.abc import Collection

import pyarrow as pa

from sqlmine.core.columns import Column, Name
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table

_PATTERNS = {
    "formula": "^([\t\r]|[ \n]*[-=+@])",
    "numeral": "^ *[-+][0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?$",
}


def cells(table: Table, guarded: Collection[Column] = (), guard_headers: bool = False) -> Relation:
    """Lists become JSON arrays, and any type that a spreadsheet lacks becomes text."""
    described = [
        {
            "column": column,
            "header": Name("'" * (guard_headers and _is_formula(column.name)) + column.name),
            "nested": pa.types.is_nested(field.type),
            "guarded": column in guarded,
            "text": column.kind == "other" or bool(getattr(field.type, "tz", None)),
        }
        for column, field in zip(table.columns, table.schema, strict=True)
    ]
    return Statements(table.warehouse.engine).query(
        "core/writing/cells", relation=table.output(), cells=described, apostrophe="'", **_PATTERNS
    )


def cells_without_formulas(table: Table) -> tuple[Relation, list[str]]:
    """The cells, with an apostrophe before text that would run, and a note if there was any."""
    texts = [
        column
        for column, field in zip(table.columns, table.schema, strict=True)
        if column.kind in ("text", "other") and not pa.types.is_nested(field.type)
    ]
    counts = {}
    if texts:
        found = Statements(table.warehouse.engine).row(
            "core/writing/formulas", relation=table.relation, columns=texts, **_PATTERNS
        )
        counts = {column: n for column, n in zip(texts, found.values(), strict=True) if n}
    total = sum(counts.values()) + sum(_is_formula(column.name) for column in table.columns)
    note = (
        f"Put an apostrophe before {total:,} cell{'s' * (total != 1)} that a spreadsheet would "
        "run as a formula. escape_formulas=False writes the text as it is."
    )
    return cells(table, counts, guard_headers=True), [note] if total else []


def _is_formula(text: str) -> bool:
    return bool(re.match(_PATTERNS["formula"], text) and not re.match(_PATTERNS["numeral"], text))
