"""`Warehouse`: an engine, and the tables that can be named in it."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from sqlmine.core.columns import Name, match_name
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.table import UNREPEATABLE, Table
from sqlmine.engines.base import Engine
from sqlmine.engines.duckdb import DuckDBEngine
from sqlmine.errors import InputError

Data = Any
"""A `Table`, a path, or an Arrow, pandas or Polars frame."""


class Warehouse:
    """Made by `connect`. Closing it drops every result that it holds."""

    def __init__(self, engine: Engine, *, path: Path | None = None) -> None:
        self.engine = engine
        self._inputs = frozenset([path] if path else [])
        self._registered: dict[str, Table] = {}

    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return list(dict.fromkeys([*self._registered, *map(".".join, self.engine.table_names())]))

    def table(self, name: str) -> Table:
        name = match_name("table", name, self.tables())
        if name in self._registered:
            return self._registered[name]
        parts = next(parts for parts in self.engine.table_names() if ".".join(parts) == name)
        relation = Statements(self.engine).query("core/table", parts=[Name(part) for part in parts])
        return Table(self, replace(relation, inputs=self._inputs))

    def sql(self, query: str) -> Table:
        """The result of one SELECT, in DuckDB's dialect."""
        used = {
            name: table.output()
            for name, table in self._registered.items()
            if re.search(re.escape(name), query, re.I)
        }
        relation = Relation(
            self.engine.user_query(query, {name: rows.query for name, rows in used.items()}),
            needs=frozenset().union(*(rows.needs for rows in used.values())),
            inputs=self._inputs.union(*(rows.inputs for rows in used.values())),
        )
        statements = Statements(self.engine)
        keep = statements.materialize if UNREPEATABLE.search(query) else statements.view
        return Table(self, keep(relation, "sql"), steps=statements.steps)

    def register(self, name: str, frame: Data) -> Table:
        """Give a frame, path or `Table` a name that `table` and `sql` understand."""
        self._registered[name] = self.adopt(frame)
        return self._registered[name]

    def read(self, path: str | os.PathLike[str], **options: Any) -> Table:
        """A file, glob or partitioned folder as a table."""
        from sqlmine.core.reading import read

        return read(self, path, **options)

    def adopt(self, data: Data) -> Table:
        """Any data as a table of this warehouse. One from elsewhere is streamed across once."""
        if isinstance(data, str | os.PathLike):
            return self.read(data)
        statements = Statements(self.engine)
        if not isinstance(data, Table):
            return Table(self, statements.upload(pa.table(data)))
        if data.warehouse is self:
            return data
        relation = replace(statements.upload(data.to_batches()), inputs=data.relation.inputs)
        return Table(self, relation, info=data.info, model=data.model, steps=data.steps)

    def close(self) -> None:
        self._registered.clear()
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    source: Any = None,
    *,
    read_only: bool = True,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Warehouse:
    """Open a warehouse."""
    path = Path(source).resolve() if source is not None else None
    if path and not path.exists():
        raise InputError(f"No file or folder {str(source)!r}.")
    return Warehouse(DuckDBEngine.open(path, memory_limit=memory_limit, threads=threads), path=path)


@cache
def default_warehouse() -> Warehouse:
    """Where paths and frames are mined."""
    return connect()


def read(path: str | os.PathLike[str], **options: Any) -> Table:
    """A file, glob or partitioned folder as a table of the default warehouse."""
    return default_warehouse().read(path, **options)


def as_table(data: Data) -> Table:
    return data if isinstance(data, Table) else default_warehouse().adopt(data)
