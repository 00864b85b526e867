"""Tables as files. An output is first staged out of sight, and then published in one step."""

import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.core.writing.cells import cells, cells_without_formulas
from sqlmine.core.writing.destination import Destination, check_output, explained
from sqlmine.core.writing.excel import write_excel
from sqlmine.engines.base import FileFormat

__all__ = ["Destination", "check_output", "staged", "write", "write_stream"]


def write(
    rows: Table,
    path: str | os.PathLike[str],
    *,
    table: str | None = None,
    overwrite: bool = False,
    escape_formulas: bool = True,
) -> None:
    """Write a file, or a `table` in a DuckDB file, whole or not at all."""
    destination = check_output(path, table=table, overwrite=overwrite, source=rows)
    with staged(rows, destination, escape_formulas=escape_formulas) as publish:
        publish()


def write_stream(
    rows: Table, stream: IO[Any], file_format: FileFormat, *, escape_formulas: bool = True
) -> None:
    """Send to an open text or binary stream just what a file of that format would hold."""
    with tempfile.TemporaryDirectory(prefix="sqlmine-") as folder:
        path = Path(folder, "rows")
        _export(rows, path, file_format, escape_formulas)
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
    engine, path, slot = rows.warehouse.engine, destination.path, destination.slot
    if slot and path.exists():
        # The rows may come from this very file, which is detached while it is written.
        statements = Statements(engine)
        try:
            stored = statements.materialize(rows.output(), "write")
            yield lambda: engine.save_table(stored.query, path, slot)
        finally:
            statements.drop_all()
        return

    staging = destination.staging_name()

    def publish() -> None:
        with explained(path):
            staging.replace(path)

    try:
        with explained(path):
            if path.exists():  # so that a private file's rows are never open to others
                staging.touch(mode=0o600)
            if destination.format == "duckdb":
                assert slot
                engine.save_table(rows.output().query, staging, slot)
            elif destination.format == "xlsx":
                write_excel(rows, staging)
            else:
                _export(rows, staging, destination.format, escape_formulas)
            if path.exists():
                shutil.copymode(path, staging)
        yield publish
    finally:
        staging.unlink(missing_ok=True)
        Path(f"{staging}.wal").unlink(missing_ok=True)


def _export(rows: Table, path: Path, file_format: FileFormat, escape_formulas: bool) -> None:
    notes: list[str] = []
    if file_format not in ("csv", "tsv"):
        relation = rows.output()
    elif escape_formulas:
        relation, notes = cells_without_formulas(rows)
    else:
        relation = cells(rows)
    rows.warehouse.engine.export(relation.query, path, file_format)
    rows.info["notes"] += [note for note in notes if note not in rows.info["notes"]]
