"""The option that names a hierarchy, and how it becomes one. Operations share both."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, SkipValidation

from sqlmine.core.columns import Column
from sqlmine.core.model_files import load
from sqlmine.core.operation import Run
from sqlmine.core.options import TableOption
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.prepare.cuts import FoundMethod
from sqlmine.prepare.hierarchies.groups import from_mapping, from_taxonomy
from sqlmine.prepare.hierarchies.intervals import IntervalOptions, from_intervals
from sqlmine.prepare.hierarchies.levels import PERIODS, CalendarLevel, require_time
from sqlmine.prepare.hierarchies.model import Hierarchy, hierarchy_of
from sqlmine.prepare.hierarchies.nesting import from_columns

Method = Literal["auto", "calendar", FoundMethod]

Source = Annotated[Method | list[str] | dict[str, Any] | TableOption, SkipValidation]
"""A method, higher columns, a mapping, a taxonomy table, a saved file or a `Hierarchy`."""


def _by_column(value: object) -> object:
    given = [value] if isinstance(value, Hierarchy) else value
    if isinstance(given, list | tuple) and all(isinstance(one, Hierarchy) for one in given):
        return {one.column: one for one in given}
    return {} if value is None else value


Hierarchies = Annotated[dict[str, Source], BeforeValidator(_by_column)]
"""Each column's source. A `Hierarchy` knows its column, so it may come alone or in a list."""


def resolve(
    run: Run, given: Mapping[str, Any], options: IntervalOptions | None = None
) -> dict[str, Hierarchy]:
    """The hierarchy of each column, by the column's true name. Numbers are fitted together."""
    columns = run.columns(list(given))
    if len(columns) < len(given):
        raise InputError("A column is given two hierarchies. Name each column once.")
    found: dict[str, Hierarchy] = {}
    numeric: dict[Column, str] = {}
    for column, source in zip(columns, given.values(), strict=True):
        if not (isinstance(source, str) and source in get_args(Method)):
            found[column.name] = _stated(run, column, source)
        elif source == "calendar" or (source == "auto" and column.is_time):
            found[column.name] = _calendar(run, column)
        elif source == "auto" and not column.is_number:
            raise InputError(
                f"The {column.kind} column {column.name!r} has no automatic hierarchy. "
                "Give its higher columns or its groups."
            )
        else:
            numeric[column] = "natural" if source == "auto" else source
    if numeric:
        found |= from_intervals(run, numeric, options or IntervalOptions())
    return {column.name: found[column.name] for column in columns}


def automatic(
    run: Run, columns: Sequence[Column], options: IntervalOptions | None = None
) -> dict[str, Hierarchy]:
    """3-4-5 intervals for the number columns and the calendar for dates. Others get none."""
    return resolve(run, {c.name: "auto" for c in columns if c.is_number or c.is_time}, options)


def _calendar(run: Run, column: Column) -> Hierarchy:
    require_time(column)
    periods = PERIODS[column.kind == "date" :]
    return hierarchy_of(run, column, [CalendarLevel(name=period) for period in periods])


def _stated(run: Run, column: Column, source: Any) -> Hierarchy:
    if isinstance(source, Table):
        source = _behind(source) or source
    elif isinstance(source, str) and not _is_path(run, source):
        source = [source]
    elif isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".json":
        source = _saved(source)
    if isinstance(source, Hierarchy):
        return source.model_copy(update={"column": column.name})
    if isinstance(source, Mapping):
        return from_mapping(run, column, source)
    if isinstance(source, list | tuple) and all(isinstance(name, str) for name in source):
        return from_columns(run, run.columns([column.name, *source]))
    return from_taxonomy(run, column, run.table(source))


def _is_path(run: Run, text: str) -> bool:
    if text.casefold() in (column.name.casefold() for column in run.data.columns):
        return False
    return bool(Path(text).suffix) or os.path.exists(text)  # noqa: PTH110 - never raises


def _behind(table: Table) -> Hierarchy | None:
    """The hierarchy that a table stands for, if it is `hierarchy`'s result."""
    names = [column.name for column in table.columns]
    if isinstance(table.model, Hierarchy) and "violations" in names:
        return table.model
    return None


def _saved(path: str | os.PathLike[str]) -> Hierarchy:
    model = load(path)
    if not isinstance(model, Hierarchy):
        raise InputError(f"{os.fspath(path)!r} holds a {model.kind} model, not a hierarchy.")
    return model
