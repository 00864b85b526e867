"""What sqlmine needs from a SQL engine. An engine owns all DDL and knows no algorithm."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol, runtime_checkable
from urllib.parse import quote

import pyarrow as pa

from sqlmine.errors import InputError

Kind = Literal[
    "integer", "decimal", "float", "boolean", "text", "date", "timestamp", "list", "other"
]
FileFormat = Literal["parquet", "csv", "tsv", "jsonl", "json"]


@dataclass(frozen=True)
class SqlType:
    """A column type: its name in the engine's SQL, and its kind, which all engines share."""

    sql: str
    kind: Kind
    element: "SqlType | None" = None
    members: tuple[str, ...] = ()
    """An enum's values, in their order."""


@dataclass(frozen=True)
class Hints:
    """Physical facts about one statement. They change its speed, never its result."""

    dense_keys: int = 0
    """The statement groups by an integer key that takes fewer than this many values."""


NO_HINTS = Hints()


@dataclass(frozen=True)
class TableSlot:
    """Where a table would go in a database file, and whether that name is taken."""

    schema: str
    name: str
    taken: bool = False


def table_path(file: Path, schema: str, name: str) -> Path:
    """How a stored table is listed among a relation's inputs: as if its file were a folder."""
    return file / quote(f"{schema}/{name}".lower(), safe="")


@runtime_checkable
class FileWriter(Protocol):
    """An engine in this process, which can write this machine's files."""

    def export(self, query: str, path: Path, file_format: FileFormat) -> None:
        """Write a query's rows straight to `path`, which is a staging name."""

    def table_slot(self, file: Path, name: str) -> TableSlot:
        """Look a name up in an existing DuckDB file, and fail if the file cannot be written."""

    def save_table(self, query: str, file: Path, slot: TableSlot) -> None:
        """Fill a slot of a DuckDB file in one transaction. The query must not read that file."""


class Engine(ABC):
    """Runs SELECTs. Methods raise `SqlmineError`, never the engine's own errors."""

    dialect: str
    """The name of the engine's macro file in `sql/dialects`."""

    closed = False

    def require_open(self) -> None:
        if self.closed:
            raise InputError("This warehouse is closed. Fetch or write results before closing it.")

    @abstractmethod
    def quote_name(self, name: str) -> str: ...

    @abstractmethod
    def quote_text(self, text: str) -> str: ...

    @abstractmethod
    def expression(self, text: str, over: str | None = None) -> str:
        """Check that a user's SQL is one expression, and give it in this engine's dialect.

        `over` is the query whose columns it may name.
        """

    @abstractmethod
    def user_query(self, text: str, tables: dict[str, str]) -> str:
        """Check that a user's SQL is one query, and give a self-contained SELECT for it.

        `tables` maps further names that it may use to the SELECTs behind them.
        """

    @abstractmethod
    def names_in(self, text: str) -> set[str]:
        """The tables that a user's query names without a schema."""

    @abstractmethod
    def inputs_of(self, text: str) -> frozenset[Path]:
        """The files, globs and stored tables (see `table_path`) that a user's query reads."""

    def session_rows(self, query: str) -> pa.RecordBatchReader | None:
        """The rows of a query that only the caller's own session can answer rightly."""
        return None

    @abstractmethod
    def table_names(self) -> list[tuple[str, ...]]:
        """The catalog's tables and views, each qualified only as far as it must be."""

    @abstractmethod
    def describe(self, query: str) -> list[tuple[str, SqlType]]: ...

    @abstractmethod
    def fetch(self, query: str, hints: Hints = NO_HINTS) -> pa.Table: ...

    @abstractmethod
    def stream(self, query: str) -> pa.RecordBatchReader:
        """Read rows in batches, without blocking other statements."""

    @abstractmethod
    def store(self, query: str, hints: Hints = NO_HINTS) -> tuple[str, int]:
        """Materialize a query as a scratch table. Gives its name and its number of rows."""

    @abstractmethod
    def view(self, query: str) -> str:
        """Name a query without running it, so that no outer name can capture one inside it."""

    @abstractmethod
    def upload(self, rows: pa.Table | pa.RecordBatchReader) -> str:
        """Make Arrow data available under a scratch name."""

    @abstractmethod
    def drop(self, name: str) -> None:
        """Drop anything that `store`, `view` or `upload` made. Safe in a finalizer."""

    @abstractmethod
    def scratch_names(self) -> list[str]:
        """Everything that is in the scratch space now."""

    @abstractmethod
    def memory_limit(self) -> int | None:
        """The bytes that one statement may use, or None where the engine spreads the work."""

    @abstractmethod
    def progress(self) -> float | None:
        """The share done of the statement now running, if known. Any thread may ask."""

    @abstractmethod
    def close(self) -> None: ...
