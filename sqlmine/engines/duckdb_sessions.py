"""Where the DuckDB engine's cursors come from: a private database, or a caller's connection."""

import re
import secrets
import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from sqlmine.engines.duckdb_errors import translated
from sqlmine.engines.duckdb_syntax import quote_name, quote_text
from sqlmine.engines.temporary import temporary_prefix
from sqlmine.errors import InputError

Connection = duckdb.DuckDBPyConnection

_EVERY_CURSOR = [
    "set session python_enable_replacements = false",
    "set session enable_progress_bar = true",
    "set session enable_progress_bar_print = false",
]
# The templates rely on these, whatever a caller has chosen for the whole database.
_STANDARD_MEANINGS = [
    "set session integer_division = false",
    "set session ieee_floating_point_ops = true",
    "set session default_order = 'asc'",
    "set session default_null_order = 'nulls_last'",
    "set session default_collation = ''",
    "set session preserve_insertion_order = true",
]
_FILE_ACCESS = threading.RLock()
_FILE_SESSIONS: "weakref.WeakSet[PrivateSession]" = weakref.WeakSet()


def private_name() -> str:
    return f"sqlmine_{secrets.token_hex(6)}"


class Session:
    """A database with a scratch database attached. Closing it undoes all that it did."""

    caller: Connection | None = None
    file: Path | None = None

    def __init__(self, connection: Connection, setup: list[str], cleanup: ExitStack) -> None:
        self.connection = connection
        self.scratch = private_name()
        self._setup = "; ".join([*_EVERY_CURSOR, *setup])
        self._cursors: weakref.WeakSet[Connection] = weakref.WeakSet()
        self.close = weakref.finalize(self, cleanup.close)
        self.run(f"attach ':memory:' as {self.scratch} (read_write)")
        cleanup.callback(_leave, connection, self._cursors, self.scratch)

    def cursor(self) -> Connection:
        with translated():
            cursor = self.connection.cursor()
            self._cursors.add(cursor)
            return cursor.execute(self._setup)

    def run(self, statement: str) -> None:
        """Run on a bare cursor, which depends on no attached database."""
        with translated(), self.connection.cursor() as cursor:
            cursor.execute(statement).fetchall()

    @contextmanager
    def writable(self, path: Path) -> Iterator[str]:
        """Hold a database file open for writing, creating it if need be. Gives its catalog."""
        # DuckDB lets nothing else in the process hold a file that is being written.
        with _FILE_ACCESS, ExitStack() as undo:
            for holder in [session for session in _FILE_SESSIONS if session.file == path]:
                if holder.close.alive:
                    holder.run(f"detach database if exists {quote_name(holder.catalog)}")
                    undo.callback(holder.run, holder.attach)
            catalog = private_name()
            # By default a new file would not open in any DuckDB before 2.0.
            version = "" if path.exists() else ", storage_version 'v1.0.0'"
            self.run(
                f"attach {quote_text(str(path))} as {catalog} (type duckdb, read_write{version})"
            )
            undo.callback(self.run, f"detach {catalog}")
            yield catalog


class PrivateSession(Session):
    """An in-memory database of our own, with a private spill folder and perhaps a file."""

    def __init__(
        self, file: Path | None, read_only: bool, memory_limit: str | None, threads: int | None
    ) -> None:
        with ExitStack() as cleanup:
            spill = tempfile.mkdtemp(prefix=temporary_prefix())
            cleanup.callback(shutil.rmtree, spill, ignore_errors=True)
            settings = {
                "temp_directory": spill,
                "memory_limit": memory_limit,
                "threads": threads,
                "autoinstall_known_extensions": "false",
            }
            with translated():
                connection = duckdb.connect(
                    config={key: str(value) for key, value in settings.items() if value is not None}
                )
                cleanup.callback(connection.close)
                setup = [self._attach(connection, file, read_only)] if file else []
            super().__init__(connection, setup, cleanup.pop_all())

    def _attach(self, connection: Connection, file: Path, read_only: bool) -> str:
        self.catalog = _catalog_name(file)
        catalog, mode = quote_name(self.catalog), "read_only" if read_only else "read_write"
        self.attach = f"attach {quote_text(str(file))} as {catalog} (type duckdb, {mode})"
        if self.catalog.lower() == "memory":
            other = private_name()
            connection.execute(f"attach ':memory:' as {other}; use {other}; detach memory")
        with _FILE_ACCESS:
            connection.execute(self.attach)
            self.file = file.resolve()
            _FILE_SESSIONS.add(self)
        return f"use {catalog}.main"


class BorrowedSession(Session):
    """A caller's connection. We work on cursors of our own, which start out as it is now."""

    caller: Connection

    def __init__(self, caller: Connection) -> None:
        self.caller = caller
        with translated():
            [(catalog, schema, search_path, zone)] = caller.execute("""
                select current_database(), current_schema(),
                       current_setting('search_path'), current_setting('TimeZone')""").fetchall()
        setup = [
            f"use {quote_name(catalog)}.{quote_name(schema)}",
            *([f"set session search_path = {quote_text(search_path)}"] if search_path else []),
            f"set session TimeZone = {quote_text(zone)}",
            *_STANDARD_MEANINGS,
        ]
        super().__init__(caller, setup, ExitStack())

    def sees_otherwise(self, query: str) -> bool:
        """Whether a query may give the caller other rows than it gives one of our cursors."""
        with translated():
            first, second = (self.caller.execute("select txid_current()").fetchall() for _ in "12")
            if first == second:  # an open transaction
                return True
        # Temporary tables, macros and variables all show in the plan, even behind a view.
        explain = f"explain (format json) {query}"
        with translated():
            theirs = self.caller.execute(explain).fetchall()
        with self.cursor() as cursor, suppress(duckdb.Error):
            return cursor.execute(explain).fetchall() != theirs
        return True

    @contextmanager
    def writable(self, path: Path) -> Iterator[str]:
        with self.cursor() as cursor, translated():
            attached = cursor.execute(
                "select database_name, path, readonly from duckdb_databases() where path <> ''"
            ).fetchall()
        for catalog, file, read_only in attached:
            if Path(file).resolve() == path:
                if read_only:
                    raise InputError(f"Your connection holds {file!r} read-only. Write elsewhere.")
                yield catalog
                return
        with super().writable(path) as catalog:
            yield catalog


def _catalog_name(file: Path) -> str:
    """The name that DuckDB gives a file, which the views inside it may use."""
    name = re.sub(r"^\.*([^.]+).*", r"\1", file.name)
    return f"{name}_db" if name.lower() in ("main", "temp", "system") else name


def _leave(connection: Connection, cursors: "weakref.WeakSet[Connection]", scratch: str) -> None:
    for cursor in list(cursors):
        cursor.close()
    with suppress(duckdb.Error), connection.cursor() as cursor:
        cursor.execute(f"detach database if exists {scratch}")
