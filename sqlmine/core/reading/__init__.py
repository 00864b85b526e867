"""Files as tables. Parquet is scanned lazily. Anything else is parsed and stored, in file order."""

import errno
import os
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlmine.core.columns import Name
from sqlmine.core.reading.conversion import all_spellings, convert
from sqlmine.core.reading.delimited import Delimited, explained, read_delimited
from sqlmine.core.reading.files import Source, file_format, find, folder_tables, is_data_file
from sqlmine.core.reading.json_lines import read_json
from sqlmine.core.reading.lines import read_lines
from sqlmine.core.reading.options import ReadOptions
from sqlmine.core.reading.parquet import read_parquet
from sqlmine.core.reading.spellings import DATES, INTEGER, Spelling
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql
from sqlmine.core.warehouse import Warehouse
from sqlmine.engines.temporary import temporary_prefix
from sqlmine.errors import InputError, RunError

__all__ = ["ReadOptions", "folder_tables", "is_data_file", "read"]

_CELL_OPTIONS = {"decimal", "header", "names", "skip", "footer", "date_format", "null_values"}
_OPTIONS = {
    "Parquet": set(),
    "text": _CELL_OPTIONS | {"delimiter", "encoding"},
    "Excel": _CELL_OPTIONS | {"sheet"},
    "JSON": {"encoding", "skip", "date_format", "null_values"},
    "basket-per-line": {
        "lines",
        "delimiter",
        "encoding",
        "header",
        "skip",
        "footer",
        "null_values",
    },
}


def read(warehouse: Warehouse, path: str | os.PathLike[str], **options: Any) -> Table:
    """A file, glob or partitioned folder as a table. `ReadOptions` lists the options."""
    chosen = ReadOptions.parse(options)
    statements = Statements(warehouse.engine)
    notes: list[str] = []
    try:
        source = find(path)
        format_ = _format(source, chosen)
        if format_ == "Parquet":
            rows = read_parquet(statements, source)
            warehouse.engine.describe(rows.query)  # a broken file shows here, not later
        else:
            with tempfile.TemporaryDirectory(prefix=temporary_prefix()) as folder:
                rows = _parse(statements, source, format_, Path(folder), chosen, notes)
    except BaseException as error:
        statements.drop_all()
        if isinstance(error, OSError):
            kind = RunError if error.errno == errno.ENOSPC else InputError
            raise kind(f"Cannot read {str(path)!r}: {error.strerror or error}.") from error
        raise
    folders = [source.root] if Path(path).is_dir() else []
    inputs = frozenset(entry.resolve() for entry in source.files + folders)
    return Table(
        warehouse, replace(rows, inputs=inputs), info={"notes": notes}, steps=statements.steps
    )


def _format(source: Source, options: ReadOptions) -> str:
    told = "text" if options.lines or options.delimiter else None
    examples = {file_format(file) or told: file.name for file in source.files}
    if len(examples) > 1:
        raise InputError(
            f"{' and '.join(examples.values())} are in different formats and cannot be one table. "
            "Name one file, or use a glob such as *.parquet."
        )
    [(format_, name)] = examples.items()
    if format_ is None:
        raise InputError(
            f"The suffix of {name!r} is not that of Parquet, CSV, TSV, JSON Lines or xlsx. "
            "If it is text, set delimiter or lines. If it is a database, name one of its tables."
        )
    if format_ == "text" and options.lines:
        format_ = "basket-per-line"
    if unused := sorted(options.model_dump(exclude_defaults=True).keys() - _OPTIONS[format_]):
        raise InputError(f"The option {unused[0]} does not apply to {format_} files ({name}).")
    return format_


def _parse(
    statements: Statements,
    source: Source,
    format_: str,
    folder: Path,
    options: ReadOptions,
    notes: list[str],
) -> Relation:
    """Files are stacked as text, so that each column gets one type for all of them."""
    if options.lines:
        return read_lines(statements, source.files, folder / "lines", options, notes)
    scans: list[Delimited] = []
    parts = []
    allowed: dict[str, Sequence[Spelling]] = {}
    for number, file in enumerate(source.files):
        copy = folder / str(number)
        if format_ == "text":
            scans.append(read_delimited(statements, file, copy, options, notes))
            cells = scans[-1].cells
        elif format_ == "JSON":
            cells, spellings = read_json(statements, file, copy, options)
            allowed |= spellings
        else:
            from sqlmine.core.reading.excel import read_excel

            cells = read_excel(statements, file, options, notes)
        keys = source.partition(file)
        allowed |= dict.fromkeys(keys, (INTEGER, DATES[0]))
        parts.append((cells, [(Name(key), value, Sql("varchar")) for key, value in keys.items()]))
    rows = statements.query("core/reading/stack", parts=parts)
    usual = None if format_ == "JSON" else all_spellings(options)
    with explained(scans):
        columns = {
            name: allowed.get(name, usual) if type_.kind == "text" else None
            for name, type_ in statements.engine.describe(rows.query)
        }
        return convert(
            statements, rows, columns, options, notes, scans[0].delimiter if scans else None
        )
