"""Opens a command's SOURCE, and picks the rows to work on."""

import glob
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from sqlmine.core.options import Options, option
from sqlmine.core.reading import ReadOptions, folder_tables, is_data_file
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse, connect
from sqlmine.core.writing.destination import FORMATS
from sqlmine.engines.spark_sessions import is_address
from sqlmine.errors import InputError
from sqlmine.registry import SAVED_FOLDERS

SOURCE = {"SOURCE": "A DuckDB file, a data file, a folder, a glob in quotes, or a Spark URL."}
GLOB_TABLE = "data"
"""What `--sql` calls the files that a glob matches."""


class RowOptions(Options):
    table: str | None = option(
        None, "The table or view to use, if the source has several. On Spark, also a path."
    )
    sql: str | None = option(None, "A SELECT over the source's tables, in place of --table.")
    where: str | None = option(None, "Use only the rows for which this SQL expression is true.")

    @model_validator(mode="after")
    def _table_or_sql(self) -> Self:
        if self.table is not None and self.sql is not None:
            raise ValueError("Give --table or --sql, not both")
        return self

    def may_use(self, name: str) -> bool:
        if self.table is not None:
            return name.casefold() == self.table.casefold()
        return self.sql is None or name.casefold() in self.sql.casefold()


class EngineOptions(Options):
    memory_limit: str | None = option(None, "Spill to disk beyond this much memory, such as 2GB.")
    threads: int | None = option(None, "The threads to use. By default, one for each core.", ge=1)
    scratch: str | None = option(None, "On Spark, a schema to hold the intermediate tables.")


@contextmanager
def open_source(
    source: str, rows: RowOptions, reading: Mapping[str, Any], engine: EngineOptions
) -> Iterator[Warehouse]:
    """The source as a warehouse, with the read options applied to the files that `rows` uses."""
    ReadOptions.parse(reading)
    if is_address(source):
        with connect(source, **engine.model_dump()) as warehouse:
            _register_path(warehouse, rows.table, reading)
            yield warehouse
        return
    path = Path(source).expanduser()
    files: Mapping[str, Path] = {}
    if not source:
        raise InputError("SOURCE is empty. Name a file or a folder.")
    if any((path / marker).is_file() for marker in SAVED_FOLDERS):
        if reading:
            raise InputError(f"The option {next(iter(reading))} does not apply to a saved cube.")
        with connect(**engine.model_dump()) as warehouse:
            warehouse.register(path.resolve().name, warehouse.read(path))
            yield warehouse
        return
    if not path.exists() and glob.escape(source) != source:
        files = {GLOB_TABLE: path}
    elif reading and path.is_dir():
        files = {name: file for name, file in folder_tables(path).items() if rows.may_use(name)}
    elif reading and FORMATS.get(path.suffix.lower()) == "duckdb":
        raise InputError(f"The option {next(iter(reading))} does not apply to a DuckDB file.")
    elif reading:
        files = {Path(path.name.removesuffix(".gz")).stem: path}
    opened = source if path.is_dir() or not files else None
    with connect(opened, **engine.model_dump()) as warehouse:
        for name, file in files.items():
            warehouse.register(name, warehouse.read(file, **reading))
        yield warehouse


def select_rows(warehouse: Warehouse, rows: RowOptions) -> Table:
    if rows.sql is not None:
        data = warehouse.sql(rows.sql)
    else:
        data = warehouse.table(_only_table(warehouse) if rows.table is None else rows.table)
    return data if rows.where is None else data.where(rows.where)


def _register_path(warehouse: Warehouse, name: str | None, reading: Mapping[str, Any]) -> None:
    """Spark has no folder of its own, so there `--table` may be a path."""
    is_path = name and ("/" in name or Path(name).exists() or glob.escape(name) != name)
    if name and is_path and "/" not in name and warehouse.has_table(name):
        raise InputError(
            f"{name!r} could be a table or a path. Write './{name}', or the table's schema too."
        )
    if name and (is_path or (is_data_file(name) and not warehouse.has_table(name))):
        warehouse.register(name, warehouse.read(name, **reading))
    elif reading:
        raise InputError(f"The option {next(iter(reading))} needs a file: --table PATH.")


def _only_table(warehouse: Warehouse) -> str:
    names = warehouse.tables()
    if not names:
        raise InputError("The source has no tables. On Spark, --table also takes a path.")
    if len(names) > 1:
        shown = ", ".join(names[:12]) + ", ..." * (len(names) > 12)
        raise InputError(f"The source has {len(names)} tables. Choose one with --table: {shown}.")
    return names[0]
