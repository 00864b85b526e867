"""Finds the tables that options name, for the command line and for jobs."""

import glob
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from sqlmine.app.annotations import Shape, shape_of
from sqlmine.core.columns import match_name
from sqlmine.core.model_files import is_model
from sqlmine.core.options import Options
from sqlmine.core.table import Table
from sqlmine.engines.spark_sessions import is_uri
from sqlmine.errors import InputError, unknown


def resolve_tables(
    options: type[Options],
    given: Mapping[str, Any],
    data: Table,
    steps: Mapping[str, Table] | None = None,
) -> dict[str, Any]:
    """The given options, with each name of a table replaced by that `Table`."""

    def resolve(value: Any, shape: Shape) -> Any:
        if isinstance(value, dict) and shape.values:
            return {key: resolve(part, shape.values) for key, part in value.items()}
        if isinstance(value, list) and shape.element:
            return [resolve(part, shape.element) for part in value]
        if not (isinstance(value, str) and shape.table) or value in shape.choices:
            return value
        lists_text = bool(shape.element and shape.element.takes_text)
        found = find_table(value, data, steps or {}, or_column=shape.takes_text or lists_text)
        return [found] if isinstance(found, str) and lists_text and not shape.takes_text else found

    shapes = {name: shape_of(option) for name, option in options.model_fields.items()}
    return {name: resolve(value, shapes.get(name, Shape())) for name, value in given.items()}


def find_table(
    text: str, data: Table, steps: Mapping[str, Table], *, or_column: bool = False
) -> Table | str | Path:
    """The earlier step, table of the source or path that is meant, or else the column's name.

    A saved model stays a path. A name that fits two of them is an error, which a prefix such as
    `table:` settles.
    """
    warehouse = data.warehouse
    known = {"step": list(steps), "table": warehouse.tables()}
    if or_column:
        known["column"] = [column.name for column in data.columns]
    fetch: dict[str, Callable[[str], Table | str | Path]] = {
        "step": lambda name: steps[match_name("step", name, known["step"])],
        "table": warehouse.table,
        "column": str,
        "path": lambda name: Path(name) if is_model(Path(name)) else warehouse.read(name),
    }
    kinds = [kind for kind, names in known.items() if text.casefold() in map(str.casefold, names)]
    if "table" not in kinds and warehouse.has_table(text):  # in another schema
        kinds.append("table")
    is_remote = is_uri(text) and text.partition(":")[0] not in fetch
    if is_remote or Path(text).exists() or glob.glob(text, recursive=True):  # noqa: PTH207
        kinds.append("path")
    if len(kinds) > 1:
        meanings = " or a ".join(kinds)
        spellings = " or ".join(repr(f"{kind}:{text}") for kind in kinds)
        raise InputError(f"{text!r} could be a {meanings}. Write {spellings}.")
    if kinds:
        return fetch[kinds[0]](text)
    if text.casefold() in (column.name.casefold() for column in data.columns):
        return text  # the operation judges whether a column will do
    prefix, _, name = text.partition(":")
    if name and prefix in (*known, "path"):
        return fetch[prefix](name)
    what = ", ".join(kind for kind in known if kind != "step" or steps)
    raise unknown(f"{what} or file", text, [name for names in known.values() for name in names])
