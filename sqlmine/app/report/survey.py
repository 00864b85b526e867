"""A first look at a table, which decides what each column is good for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import pyarrow as pa

from sqlmine.core.columns import HIDDEN, Column, Name, SortKey
from sqlmine.core.operation import running
from sqlmine.core.table import Origin, Table

COMMONEST = 10
FEW_VALUES = 20
"""With no more values than this, being all different does not make a column an identifier."""

_POSITION = SortKey(f"{HIDDEN}position")
_MAGNITUDE = SortKey(f"{HIDDEN}magnitude")
_ID_NAME = re.compile(r"(^|[\W_])(id|Id|ID)$|[a-z](Id|ID)$")

Role = Literal["number", "time", "category", "identifier", "constant", "empty", "other"]


@dataclass(frozen=True)
class Surveyed:
    column: Column
    role: Role
    distinct: int | None
    span: float | None
    """For whole numbers, the highest less the lowest."""


def survey(
    data: Table, baskets: Sequence[Column], *, keep_all: bool
) -> tuple[list[Surveyed], Table]:
    """Each column's role, and a table that shows it. With `keep_all`, none is an identifier."""
    plain = [column for column in data.columns if column.kind not in ("list", "other")]
    with running(data) as run:
        counts = run.row("report/columns", relation=data.relation, columns=plain) if plain else {}
        surveyed, rows = [], []
        for place, column in enumerate(data.columns):
            role: Role = "other"
            missing = distinct = span = None
            if column in plain:
                i = plain.index(column)
                present, distinct = counts[f"present_{i}"], counts[f"distinct_{i}"]
                missing = counts["row_count"] - present
                role, span = _role(column, distinct), counts.get(f"span_{i}")
                if (
                    role in ("number", "category")
                    and not keep_all
                    and (column in baskets or _identifies(column, present, distinct, span))
                ):
                    role = "identifier"
            surveyed.append(Surveyed(column, role, distinct, span))
            rows.append([column.name, column.kind, role, missing, distinct, place])
        schema = pa.schema(
            dict.fromkeys(["column", "type", "role"], pa.string())
            | dict.fromkeys(["missing", "distinct", _POSITION.name], pa.int64())
        )
        listing = pa.table(list(map(list, zip(*rows, strict=True))), schema=schema)
        return surveyed, run.result(run.upload(listing), [_POSITION])


def commonest(data: Table, categories: Sequence[Surveyed]) -> Table:
    with running(data) as run:
        found = run.store(
            "report/commonest",
            relation=data.relation,
            columns=[each.column for each in categories],
            most=COMMONEST,
            name=Name("column"),
            position=_POSITION,
            magnitude=_MAGNITUDE,
        )
        if longer := [each.column.name for each in categories if (each.distinct or 0) > COMMONEST]:
            run.note(f"Only the {COMMONEST} commonest values are listed for {', '.join(longer)}.")
        order = [_POSITION, _MAGNITUDE, SortKey("count", descending=True), SortKey("value")]
        result = run.result(found, order)
    result.origin = Origin("commonest")
    return result


def _role(column: Column, distinct: int) -> Role:
    if distinct < 2:
        return "constant" if distinct else "empty"
    return "time" if column.is_time else "number" if column.is_number else "category"


def _identifies(column: Column, present: int, distinct: int, span: float | None) -> bool:
    """It is named like an id, counts the rows, or is text that seldom repeats."""
    if column.kind in ("integer", "text") and _ID_NAME.search(column.name):
        return True
    if column.is_number:
        return span is not None and FEW_VALUES < distinct == present > span / 2
    return distinct > max(FEW_VALUES, present / 2)
