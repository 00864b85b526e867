"""`SparkWarehouse`: a Spark session's catalog, DataFrames and files as tables."""

from __future__ import annotations

import os
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from sqlmine.core.columns import Name, refuse_repeats
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Data, Warehouse
from sqlmine.engines.spark import SparkEngine
from sqlmine.engines.spark_sessions import is_address, is_frame, started
from sqlmine.engines.spark_storage import is_repeatable, name_parts
from sqlmine.errors import InputError, unknown

_defaults: dict[Any, SparkWarehouse] = {}


class SparkWarehouse(Warehouse):
    """Closing it stops the session only if it was started from an address."""

    engine: SparkEngine

    def __init__(self, source: Any, scratch: str | None = None) -> None:
        self.owns_session = is_address(source)
        self._lent: list[Relation] = []
        with ExitStack() as stack:
            session = stack.enter_context(started(source)) if self.owns_session else source
            quoted = scratch and self._schema(SparkEngine(session), scratch)
            super().__init__(SparkEngine(session, scratch=quoted))
            self._session_end = stack.pop_all()

    def has_table(self, name: str) -> bool:
        """Asks for the one name, since a catalog may be too large to list."""
        return self._registered_as(name) is not None or self._in_catalog(name) is not None

    def table(self, name: str, **read_options: Any) -> Table:
        if read_options:
            raise InputError(f"Read options apply to files, and {name!r} is a table.")
        if (registered := self._registered_as(name)) is not None:
            return registered
        if (parts := self._in_catalog(name)) is None:
            raise unknown("table", name, self.tables())
        rows = Statements(self.engine).query("core/table", parts=list(map(Name, parts)))
        return self._opened(rows, rows.query, "table", repeatable=True, notes=[])

    def read(self, path: str | os.PathLike[str], **options: Any) -> Table:
        from sqlmine.core.reading.cluster import read

        self.engine.require_open()
        return read(self, path, **options)

    def adopt(self, data: Data) -> Table:
        if is_frame(data):
            return self._from_frame(data)
        other = data.warehouse if isinstance(data, Table) else None
        if other is self or not isinstance(other, SparkWarehouse):
            return super().adopt(data)
        if other.engine.session is not self.engine.session:
            raise InputError("The table belongs to another Spark session. Use one for both.")
        other.engine.require_open()
        statements = Statements(self.engine)
        copy = statements.materialize(statements.view(data.output(), "adopt"), "adopt")
        return self._copy_of(data, copy)

    def to_spark(self, table: Table) -> Any:
        view = Statements(self.engine).view(table.output(), "to_spark")
        self._lent.append(view)
        return self.engine.session.table(view.name)

    def close(self) -> None:
        with self._session_end:
            super().close()
            self._lent.clear()

    def quoted(self, name: str) -> str:
        return ".".join(map(self.engine.quote_name, name_parts(name)))

    @staticmethod
    def _schema(engine: SparkEngine, name: str) -> str:
        quoted = ".".join(map(engine.quote_name, name_parts(str(name))))
        if not engine.call(lambda session: session.catalog.databaseExists(quoted)):
            raise InputError(f"scratch={name!r}: the catalog has no such schema. Create it first.")
        return quoted

    def _registered_as(self, name: str) -> Table | None:
        alike = (rows for known, rows in self._registered.items() if known.lower() == name.lower())
        return next(alike, None)

    def _in_catalog(self, name: str) -> list[str] | None:
        for parts in (name_parts(name), [name]):
            quoted = ".".join(map(self.engine.quote_name, parts))
            try:
                if self.engine.call(lambda session, n=quoted: session.catalog.tableExists(n)):  # type: ignore[misc]
                    return parts
            except InputError:  # not a name that this catalog could hold
                self.engine.require_open()
        return None

    def _from_frame(self, frame: Any) -> Table:
        with self.engine.running():
            if frame.isStreaming:
                raise InputError("A streaming DataFrame has no end. Mine one batch at a time.")
            if not frame.columns:
                raise InputError("The frame has no columns.")
            refuse_repeats(frame.columns, "Rename one of them in the frame.")
        view = Statements(self.engine).own(self.engine.view_of(lambda: frame))
        if not self.has_table(view.source):
            frame.sparkSession.catalog.dropTempView(view.source)
            raise InputError("The DataFrame belongs to another Spark session. Use one for both.")
        return self._settled(view, Statements(self.engine), "frame", repeatable=True, notes=[])

    def _opened(
        self, relation: Relation, text: str, step: str, *, repeatable: bool, notes: list[str]
    ) -> Table:
        statements = Statements(self.engine)
        view = statements.view(relation, step)
        return self._settled(view, statements, step, repeatable=repeatable, notes=notes)

    def _settled(
        self, view: Relation, made: Statements, step: str, *, repeatable: bool, notes: list[str]
    ) -> Table:
        """Rows that may differ from run to run are stored, so all statements see the same."""
        view = replace(view, inputs=view.inputs | self.engine.inputs_of(view.query))
        if not (repeatable and self.engine.call(lambda spark: is_repeatable(spark, view.query))):
            view = made.materialize(view, step)
        return Table(self, view, info={"notes": list(dict.fromkeys(notes))}, steps=made.steps)


def warehouse_of(frame: Any) -> SparkWarehouse:
    """Where a DataFrame is mined: one warehouse to a session."""
    session = frame.sparkSession
    if session not in _defaults or _defaults[session].engine.closed:
        _defaults[session] = SparkWarehouse(session)
    return _defaults[session]
