"""Tables as files. An output is first staged out of sight, and then published in one step."""

import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.core.writing.cells import cells, cells_without_formulas
from sqlmine.core.writing.destination import (
    Destination,
    Format,
    check_output,
    explained,
    staging_name,
)
from sqlmine.core.writing.excel import write_excel
from sqlmine.engines.base import FileFormat, FileWriter, TableSlot
from sqlmine.engines.temporary import temporary_prefix
from sqlmine.errors import InputError

__all__ = [
    "Destination",
    "check_output",
    "prepare",
    "staged",
    "write",
    "write_file",
    "write_stream",
]


def write(
    rows: Table,
    path: str | os.PathLike[str] | None,
    *,
    table: str | None = None,
    overwrite: bool = False,
    escape_formulas: bool = True,
) -> None:
    """Write a file, or a `table` in a DuckDB file, whole or not at all."""
    prepare(rows, path, table=table, overwrite=overwrite, escape_formulas=escape_formulas)()


def prepare(
    rows: Table,
    path: str | os.PathLike[str] | None,
    *,
    table: str | None = None,
    overwrite: bool = False,
    escape_formulas: bool = True,
) -> Callable[[], None]:
    """Check an output of `rows`, or of a result mined from them. Gives the function to write it."""
    if not isinstance(rows.warehouse.engine, FileWriter):
        from sqlmine.core.writing.cluster import check_cluster_output

        if by_cluster := check_cluster_output(rows, path, table, overwrite):
            return by_cluster
    if path is None:
        raise InputError("Give a path to write to. Only on Spark is a table's name enough.")
    destination = check_output(path, table=table, overwrite=overwrite, source=rows)

    def write_here() -> None:
        with (
            _here(rows) as local,
            staged(local, destination, escape_formulas=escape_formulas) as publish,
        ):
            publish()

    return write_here


def write_stream(
    rows: Table, stream: IO[Any], file_format: FileFormat, *, escape_formulas: bool = True
) -> None:
    """Send to an open text or binary stream just what a file of that format would hold."""
    with tempfile.TemporaryDirectory(prefix=temporary_prefix()) as folder, _here(rows) as local:
        path = Path(folder, "rows")
        _export(local, path, file_format, escape_formulas)
        is_text = isinstance(stream, io.TextIOBase) or hasattr(stream, "encoding")
        with path.open(encoding="utf-8", newline="") if is_text else path.open("rb") as file:
            shutil.copyfileobj(file, stream)


@contextmanager
def staged(
    rows: Table, destination: Destination, *, escape_formulas: bool = True
) -> Iterator[Callable[[], None]]:
    """Do all the work of an output, and give the function that publishes it.

    If that is not called before the block ends, nothing is left behind.
    """
    engine, path, slot = _writer(rows), destination.path, destination.slot
    if slot and path.exists():
        # The rows may come from this very file, which is detached while it is written.
        statements = Statements(rows.warehouse.engine)
        try:
            stored = statements.materialize(rows.output(), "write")
            yield lambda: engine.save_table(stored.query, path, slot)
        finally:
            statements.drop_all()
        return

    staging = staging_name(path)

    def publish() -> None:
        with explained(path):
            staging.replace(path)

    try:
        with explained(path):
            if path.exists():  # so that a private file's rows are never open to others
                staging.touch(mode=0o600)
            write_file(rows, staging, destination.format, slot, escape_formulas=escape_formulas)
            if path.exists():
                shutil.copymode(path, staging)
        yield publish
    finally:
        staging.unlink(missing_ok=True)
        Path(f"{staging}.wal").unlink(missing_ok=True)


def write_file(
    rows: Table,
    staging: Path,
    file_format: Format,
    slot: TableSlot | None = None,
    *,
    escape_formulas: bool = True,
) -> None:
    """Write straight to a staging name, with no checks. A database takes a `slot`."""
    with _here(rows) as local:
        if file_format == "duckdb":
            assert slot
            _writer(local).save_table(local.output().query, staging, slot)
        elif file_format == "xlsx":
            write_excel(local, staging)
        else:
            _export(local, staging, file_format, escape_formulas)


def _here(rows: Table) -> AbstractContextManager[Table]:
    if isinstance(rows.warehouse.engine, FileWriter):
        return nullcontext(rows)
    from sqlmine.core.writing.cluster import brought_here

    return brought_here(rows)


def _writer(rows: Table) -> FileWriter:
    assert isinstance(rows.warehouse.engine, FileWriter)
    return rows.warehouse.engine


def _export(rows: Table, path: Path, file_format: FileFormat, escape_formulas: bool) -> None:
    notes: list[str] = []
    if file_format not in ("csv", "tsv"):
        relation = rows.output()
    elif escape_formulas:
        relation, notes = cells_without_formulas(rows)
    else:
        relation = cells(rows)
    _writer(rows).export(relation.query, path, file_format)
    rows.info["notes"] += [note for note in notes if note not in rows.info["notes"]]
