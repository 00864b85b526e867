"""The DuckDB engine: sources attached read-only, results in a private scratch database."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import duckdb
import pyarrow as pa
from duckdb.sqltypes import DuckDBPyType

from sqlmine.engines.base import NO_HINTS, Engine, FileFormat, Hints, Kind, SqlType, TableSlot
from sqlmine.engines.duckdb_errors import from_stream, translated
from sqlmine.engines.duckdb_export import copy_to, find_slot
from sqlmine.engines.duckdb_lineage import inputs_of
from sqlmine.engines.duckdb_sessions import BorrowedSession, Connection, PrivateSession, Session
from sqlmine.engines.duckdb_syntax import (
    one_expression,
    one_query,
    quote_name,
    quote_text,
    references,
    schema_uses,
)
from sqlmine.engines.interrupts import interruptible

BATCH_ROWS = 122_880
_BYTES = {"bytes": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40, "PiB": 2**50}
_KINDS: dict[str, Kind] = {
    "decimal": "decimal",
    "float": "float",
    "double": "float",
    "boolean": "boolean",
    "varchar": "text",
    "date": "date",
}


class DuckDBEngine(Engine):
    """Works on cursors of its own, one to a thread, so a caller's session is never changed."""

    dialect = "duckdb"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._local = threading.local()
        self._scratch = session.scratch
        self._serial = count()
        self._busy: Connection | None = None
        self._objects: dict[str, str] = {}

    @classmethod
    def open(
        cls,
        path: Path | None,
        *,
        read_only: bool = True,
        memory_limit: str | None = None,
        threads: int | None = None,
    ) -> "DuckDBEngine":
        """Start a private in-memory database, with the file at `path` attached."""
        return cls(PrivateSession(path, read_only, memory_limit, threads))

    @classmethod
    def borrow(cls, connection: Connection) -> "DuckDBEngine":
        """Work inside a caller's database, which stays theirs."""
        return cls(BorrowedSession(connection))

    def quote_name(self, name: str) -> str:
        return quote_name(name)

    def quote_text(self, text: str) -> str:
        return quote_text(text)

    def expression(self, text: str, over: str | None = None) -> str:
        return one_expression(text)

    def user_query(self, text: str, tables: dict[str, str]) -> str:
        query = one_query(text)
        if not tables:
            return query
        named = ",\n".join(
            f"{quote_name(name)} as not materialized ({select})" for name, select in tables.items()
        )
        return f"with {named}\nselect * from (\n{query}\n)"

    def names_in(self, text: str) -> set[str]:
        tables, _ = references(one_query(text))
        return {parts[0] for parts in tables if len(parts) == 1}

    def inputs_of(self, text: str) -> frozenset[Path]:
        with self._running() as cursor:
            return inputs_of(self._session.caller or cursor, one_query(text))

    def session_rows(self, query: str) -> pa.RecordBatchReader | None:
        self.require_open()
        if not isinstance(self._session, BorrowedSession) or not self._session.sees_otherwise(
            query
        ):
            return None
        with translated():
            return self._session.caller.sql(query).to_arrow_reader(BATCH_ROWS)

    def table_names(self) -> list[tuple[str, ...]]:
        with self._running() as cursor:
            found = (
                (self._session.caller or cursor)
                .execute("""
                select distinct case
                    when table_catalog = 'temp' then [table_name]
                    when table_catalog <> current_database()
                        then [table_catalog, table_schema, table_name]
                    when table_schema <> current_schema() then [table_schema, table_name]
                    else [table_name] end as parts
                from system.information_schema.tables
                where not regexp_full_match(table_catalog, 'sqlmine_[0-9a-f]{12}')""")
                .fetchall()
            )
        return sorted((tuple(parts) for (parts,) in found), key=lambda parts: (len(parts), parts))

    def describe(self, query: str) -> list[tuple[str, SqlType]]:
        with self._running() as cursor:
            relation = cursor.sql(query)
            return list(zip(relation.columns, map(_sql_type, relation.types), strict=True))

    def fetch(self, query: str, hints: Hints = NO_HINTS) -> pa.Table:
        with self._running(hints) as cursor:
            return cursor.sql(query).to_arrow_table(BATCH_ROWS)

    def stream(self, query: str) -> pa.RecordBatchReader:
        cursor = self._new_cursor()
        with translated(cursor), interruptible(cursor.interrupt):
            reader = cursor.sql(query).to_arrow_reader(BATCH_ROWS)

        def batches() -> Iterator[pa.RecordBatch]:
            with cursor, translated(cursor):
                try:
                    for batch in reader:
                        yield batch
                        self.require_open()
                except OSError as error:
                    self.require_open()
                    raise from_stream(error) from error

        return pa.RecordBatchReader.from_batches(reader.schema, batches())

    def store(self, query: str, hints: Hints = NO_HINTS) -> tuple[str, int]:
        with self._creating("table") as name, self._running(hints) as cursor:
            [(rows,)] = cursor.execute(f"create table {name} as {query}").fetchall()
        return name, rows

    def view(self, query: str) -> str:
        with self._creating("view") as name:
            self._execute(f"create view {name} as {self._with_catalog(query)}")
        return name

    def upload(self, rows: pa.Table | pa.RecordBatchReader) -> str:
        # A reader can be scanned only once, so it is copied; a table is scanned in place.
        in_place = isinstance(rows, pa.Table)
        with (
            self._creating("view" if in_place else "table") as name,
            self._new_cursor() as cursor,
            translated(cursor),
            interruptible(cursor.interrupt),
        ):
            cursor.execute(f"use {self._scratch}")
            relation = cursor.from_arrow(rows)
            (relation.create_view if in_place else relation.create)(name.rpartition(".")[2])
        return name

    def export(self, query: str, path: Path, file_format: FileFormat) -> None:
        with self._running() as cursor:
            copy_to(cursor, query, path, file_format)

    def table_slot(self, file: Path, name: str) -> TableSlot:
        with self._writing(file) as (cursor, catalog):
            return find_slot(cursor, catalog, name)

    def save_table(self, query: str, file: Path, slot: TableSlot) -> None:
        with self._writing(file) as (cursor, catalog):
            name = ".".join(map(quote_name, [catalog, slot.schema, slot.name]))
            create = "create or replace" if slot.taken else "create"
            cursor.execute(f"{create} table {name} as {query}").fetchall()

    def drop(self, name: str) -> None:
        kind = self._objects.pop(name, None)
        if kind and not self.closed:
            # A finalizer can run in the middle of a statement, so it needs its own cursor.
            with suppress(duckdb.ConnectionException), self._session.connection.cursor() as cursor:
                cursor.execute(f"drop {kind} if exists {name}")

    def scratch_names(self) -> list[str]:
        found = self.fetch(f"""
            select table_name from system.information_schema.tables
            where table_catalog = '{self._scratch}'""")
        return found["table_name"].to_pylist()

    def memory_limit(self) -> int | None:
        setting = self.fetch("select current_setting('memory_limit')")[0][0].as_py()
        amount, _, unit = setting.partition(" ")
        return int(float(amount) * _BYTES[unit]) if unit in _BYTES else None

    def progress(self) -> float | None:
        with suppress(duckdb.ConnectionException):
            if (cursor := self._busy) and (percent := cursor.query_progress()) >= 0:
                return min(percent / 100, 1.0)
        return None

    def close(self) -> None:
        self.closed = True
        self._local = threading.local()
        self._session.close()

    def _with_catalog(self, query: str) -> str:
        """Inside a scratch view, `schema.table` would be sought in the scratch database."""
        if not (uses := schema_uses(query)):
            return query
        with self._running() as cursor:
            found = cursor.execute("""
                select lower(schema_name), database_name from duckdb_schemas()
                where database_name = current_database()""").fetchall()
        catalogs, text = dict(found), query.encode()
        for at, schema in sorted(uses.items(), reverse=True):
            if schema in catalogs:
                text = text[:at] + f"{quote_name(catalogs[schema])}.".encode() + text[at:]
        return text.decode()

    def _new_cursor(self) -> Connection:
        self.require_open()
        return self._session.cursor()

    @contextmanager
    def _writing(self, file: Path) -> Iterator[tuple[Connection, str]]:
        with self._new_cursor() as cursor:
            if file == self._session.file:
                cursor.execute(f"use {self._scratch}")  # the source is about to be detached
            with (
                self._session.writable(file) as catalog,
                translated(cursor),
                interruptible(cursor.interrupt),
            ):
                yield cursor, catalog

    @contextmanager
    def _running(self, hints: Hints = NO_HINTS) -> Iterator[Connection]:
        if not hasattr(self._local, "cursor"):
            self._local.cursor = self._new_cursor()
        cursor = self._busy = self._local.cursor
        with translated(cursor), interruptible(cursor.interrupt):
            if not hints.dense_keys:
                yield cursor
                return
            cursor.execute(
                f"set session perfect_ht_threshold = {hints.dense_keys.bit_length() + 1}"
            )
            try:
                yield cursor
            finally:
                cursor.execute("reset session perfect_ht_threshold")

    @contextmanager
    def _creating(self, kind: str) -> Iterator[str]:
        # Names inside a view find its neighbours first, so no user's table may be named alike.
        name = f"{self._scratch}.__sqlmine_{next(self._serial)}"
        self._objects[name] = kind
        try:
            yield name
        except BaseException:
            self.drop(name)
            raise

    def _execute(self, statement: str) -> None:
        with self._running() as cursor:
            cursor.execute(statement).fetchall()


def _sql_type(native: DuckDBPyType) -> SqlType:
    if native.id in ("list", "array"):
        element = native.children[0][1]
        assert isinstance(element, DuckDBPyType)
        return SqlType(str(native), "list", _sql_type(element))
    if re.fullmatch(r"u?(tinyint|smallint|integer|bigint|hugeint)", native.id):
        return SqlType(str(native), "integer")
    if native.id == "enum":
        members = native.children[0][1]
        assert isinstance(members, list)
        return SqlType(str(native), "text", members=tuple(members))
    if native.id.startswith("timestamp"):
        return SqlType(str(native), "timestamp")
    return SqlType(str(native), _KINDS.get(native.id, "other"))
