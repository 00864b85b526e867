"""`Warehouse`: an engine, and the tables that can be named in it."""

from __future__ import annotations

import glob
import os
import re
import threading
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

import duckdb

from sqlmine.core.columns import Name, match_name
from sqlmine.core.frames import as_arrow
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.table import UNREPEATABLE, Table
from sqlmine.engines.base import Engine, FileWriter
from sqlmine.engines.duckdb import DuckDBEngine
from sqlmine.engines.spark_sessions import is_address, is_frame, is_session
from sqlmine.errors import InputError
from sqlmine.registry import SAVED_FOLDERS

Data = Any
"""A `Table`, a path, or an Arrow, pandas, Polars or Spark frame."""

MAX_THREADS = 1024

_default: Warehouse | None = None
_default_lock = threading.Lock()


class Warehouse:
    """Made by `connect`. Closing it drops every result that it holds."""

    def __init__(
        self, engine: Engine, *, path: Path | None = None, files: Mapping[str, Path] | None = None
    ) -> None:
        """`path` is the database file. `files` names data files, which are read when used."""
        self.engine = engine
        self._inputs = frozenset([path] if path else [])
        self._files = dict(files or {})
        self._registered: dict[str, Table] = {}

    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return list(dict.fromkeys([*self._registered, *self._files, *self._catalog()]))

    def has_table(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.tables())

    def table(self, name: str, **read_options: Any) -> Table:
        """A table or view, as `name` or `schema.name`. A folder's files take read options."""
        catalog = self._catalog()
        known = list(dict.fromkeys([*self._registered, *self._files, *catalog]))
        if name not in known:
            name = self._shortened(name, catalog)
        name = match_name("table", name, known)
        if name in self._files and name not in self._registered:
            return self.read(self._files[name], **read_options)
        if read_options:
            raise InputError(f"Read options apply to files, and {name!r} is a table.")
        if name in self._registered:
            return self._registered[name]
        parts = [Name(part) for part in catalog[name]]
        relation = Statements(self.engine).query("core/table", parts=parts)
        return self._opened(relation, relation.query, "table", repeatable=True, notes=[])

    def sql(self, query: str) -> Table:
        """The result of one SELECT, in DuckDB's dialect."""
        self.engine.require_open()
        ours = list(dict.fromkeys([*self._registered, *self._files]))
        folded = {name.lower() for name in ours}
        names = [name for name in self.engine.names_in(query) if name.lower() in folded]
        used = {name: self.table(name) for name in {match_name("table", n, ours) for n in names}}
        outputs = {name: used[name].output() for name in sorted(used)}
        relation = Relation(
            self.engine.user_query(query, {name: rows.query for name, rows in outputs.items()}),
            needs=frozenset().union(*(rows.needs for rows in outputs.values())),
            inputs=frozenset().union(*(rows.inputs for rows in outputs.values())),
        )
        notes = [note for name in outputs for note in used[name].info["notes"]]
        repeatable = not UNREPEATABLE.search(query)
        return self._opened(relation, query, "sql", repeatable=repeatable, notes=notes)

    def register(self, name: str, frame: Data) -> Table:
        """Give a frame, path or `Table` a name that `table` and `sql` understand."""
        if not isinstance(name, str) or not name or "\0" in name:
            raise InputError("register takes a name, and then the data.")
        table = self.adopt(frame)
        # SQL does not tell names apart by case, so this one replaces any that is alike.
        kept = {old: rows for old, rows in self._registered.items() if old.lower() != name.lower()}
        self._registered = kept | {name: table}
        return table

    def read(self, path: str | os.PathLike[str], **options: Any) -> Table:
        """A file, glob or partitioned folder as a table."""
        from sqlmine.core.reading import read

        self.engine.require_open()
        folder = Path(path).expanduser() if isinstance(path, str | os.PathLike) else None
        for marker, reader in SAVED_FOLDERS.items():
            if folder and not options and os.path.isfile(folder / marker):  # noqa: PTH113
                return resolve_name(reader)(folder, self)
        return read(self, path, **options)

    def adopt(self, data: Data) -> Table:
        """Any data as a table of this warehouse. One from elsewhere is streamed across once."""
        if isinstance(data, str | os.PathLike):
            return self.read(data)
        statements = Statements(self.engine)
        elsewhere = isinstance(data, Table) and data.warehouse is not self
        if is_frame(data) or (elsewhere and not isinstance(data.warehouse.engine, FileWriter)):
            raise InputError(
                "A table on Spark is never collected unasked. Put the other data on Spark too, "
                "with sqlmine.connect(spark).register, or collect this one with to_arrow() "
                "(toArrow() for a DataFrame)."
            )
        if not isinstance(data, Table):
            return Table(self, statements.upload(as_arrow(data)))
        if data.warehouse is self:
            self.engine.require_open()
            return data
        relation = replace(statements.upload(data.to_batches()), inputs=data.relation.inputs)
        return self._copy_of(data, relation)

    def to_spark(self, table: Table) -> Any:
        raise InputError(
            "This table is not on Spark. Send it there with sqlmine.connect(spark).register."
        )

    def close(self) -> None:
        self._registered.clear()
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _copy_of(self, data: Table, rows: Relation) -> Table:
        """A table from elsewhere whose rows are now here, with all that is known about it."""
        return Table(
            self,
            rows,
            info=data.info | {"notes": list(data.info["notes"])},
            model=data.model,
            steps=data.steps,
            members={column.name: column.members for column in data.columns},
        )

    def _catalog(self) -> dict[str, tuple[str, ...]]:
        return {".".join(parts): parts for parts in self.engine.table_names()}

    def _shortened(self, name: str, catalog: Mapping[str, tuple[str, ...]]) -> str:
        """The listed name of a table that is given with its default schema, or without another."""
        wanted = name.casefold()
        if any(wanted == known.casefold() for known in [*self._registered, *self._files, *catalog]):
            return name
        found = [
            listed
            for listed, parts in catalog.items()
            if wanted in (parts[-1].casefold(), f"main.{listed}".casefold())
        ]
        if len(found) > 1:
            raise InputError(f"The table {name!r} could be {' or '.join(map(repr, found))}.")
        return found[0] if found else name

    def _opened(
        self, relation: Relation, text: str, step: str, *, repeatable: bool, notes: list[str]
    ) -> Table:
        """Give a query a scratch name, so that no name in a template can capture its tables."""
        statements = Statements(self.engine)
        if (rows := self.engine.session_rows(relation.query)) is not None:
            kept = statements.upload(rows)
        else:
            kept = (statements.view if repeatable else statements.materialize)(relation, step)
        inputs = relation.inputs | self._inputs | self.engine.inputs_of(text)
        info = {"notes": list(dict.fromkeys(notes))}
        return Table(self, replace(kept, inputs=inputs), info=info, steps=statements.steps)


def connect(
    source: Any = None,
    *,
    read_only: bool = True,
    memory_limit: str | None = None,
    threads: int | None = None,
    scratch: str | None = None,
) -> Warehouse:
    """Open a DuckDB file, a folder, a data file, a DuckDB connection, Spark, or nothing.

    `memory_limit` is a size such as "500MB", past which work spills to a temporary folder.
    Spark is a session, a master or a Spark Connect URL. There, `scratch` names a schema for
    intermediate tables, which then outlive the loss of an executor.
    """
    _check_limits(memory_limit, threads)
    if is_session(source) or is_address(source):
        from sqlmine.core.cluster import SparkWarehouse

        if memory_limit is not None or threads is not None:
            raise InputError(
                "memory_limit and threads are for DuckDB. Spark has settings of its own, "
                "such as spark.executor.memory and the master local[4]."
            )
        return SparkWarehouse(source, scratch)
    if scratch is not None:
        raise InputError("scratch names a schema on Spark, and this source is not Spark.")
    if isinstance(source, duckdb.DuckDBPyConnection):
        if memory_limit is not None or threads is not None:
            raise InputError(
                "The settings of your connection are never changed. "
                "Set memory_limit and threads on the connection itself."
            )
        return Warehouse(DuckDBEngine.borrow(source))
    database, files = (
        (None, {}) if source is None or str(source) == ":memory:" else _located(source)
    )
    engine = DuckDBEngine.open(
        database, read_only=read_only, memory_limit=memory_limit, threads=threads
    )
    return Warehouse(engine, path=database, files=files)


def _check_limits(memory_limit: object, threads: object) -> None:
    size = re.fullmatch(r"(\d+\.?\d*) *([KMGT])i?B", str(memory_limit).strip(), re.I)
    megabytes = float(size[1]) * 1000 ** "KMGT".index(size[2].upper()) / 1000 if size else 0
    if memory_limit is not None and megabytes < 1:
        raise InputError(
            f"memory_limit={memory_limit!r}: give a size from 1MB up, such as '500MB' or '4GB'."
        )
    if threads is not None and (type(threads) is not int or not 1 <= threads <= MAX_THREADS):
        raise InputError(f"threads={threads!r}: give a whole number from 1 to {MAX_THREADS}.")


def _located(source: object) -> tuple[Path | None, Mapping[str, Path]]:
    """The database file, or else the data files, that a source stands for."""
    from sqlmine.core.reading import folder_tables, is_data_file

    if not isinstance(source, str | os.PathLike) or source == "":
        what = "an empty path" if isinstance(source, str) else f"a {type(source).__name__}"
        raise InputError(
            f"Cannot connect to {what}. "
            "Give a DuckDB file or connection, a folder or a data file; a frame goes to register."
        )
    path = Path(source).expanduser().absolute()
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path, this never raises)
        return None, folder_tables(path)
    exists = os.path.exists(path)  # noqa: PTH110
    if is_data_file(path) and (exists or glob.glob(str(path), recursive=True)):  # noqa: PTH207
        return None, {path.stem: path}
    if not exists:
        raise InputError(f"No file or folder {os.fspath(source)!r}.")
    return path.resolve(), {}


def default_warehouse() -> Warehouse:
    """Where paths and frames are mined."""
    global _default
    with _default_lock:
        if _default is None or _default.engine.closed:
            _default = connect()
        return _default


def read(path: str | os.PathLike[str], **options: Any) -> Table:
    """A file, glob or partitioned folder as a table of the default warehouse."""
    return default_warehouse().read(path, **options)


def as_table(data: Data) -> Table:
    if is_frame(data):
        from sqlmine.core.cluster import warehouse_of

        return warehouse_of(data).adopt(data)
    return data if isinstance(data, Table) else default_warehouse().adopt(data)
