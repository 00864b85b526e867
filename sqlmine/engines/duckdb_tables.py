"""Moves staged tables into a DuckDB file, all in one transaction."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from sqlmine.engines.base import TableSlot
from sqlmine.engines.duckdb_errors import translated
from sqlmine.engines.duckdb_export import find_slot
from sqlmine.engines.duckdb_sessions import Connection, PrivateSession, private_name
from sqlmine.engines.duckdb_syntax import quote_name, quote_text
from sqlmine.engines.interrupts import interruptible
from sqlmine.errors import InputError

STAGED = TableSlot("main", "staged")
"""Where the rows are in a staging file."""


class Tables:
    """The tables of one attached file."""

    def __init__(self, cursor: Connection, catalog: str) -> None:
        self._cursor, self._catalog = cursor, catalog

    def find(self, name: str) -> tuple[TableSlot, str | None]:
        """Where a name leads, and the comment on the table that is there."""
        slot = find_slot(self._cursor, self._catalog, name)
        comments = self._cursor.execute(
            """select comment from duckdb_tables() where database_name = ?
               and lower(schema_name) = lower(?) and lower(table_name) = lower(?)""",
            [self._catalog, slot.schema, slot.name],
        ).fetchall()
        return slot, comments[0][0] if comments else None

    def fill(
        self, slot: TableSlot, staging: Path, comment: str, partition: Mapping[str, object]
    ) -> None:
        """Replace a table, or only its rows that have the partition's values."""
        run, alias = self._cursor.execute, private_name()
        run(f"attach {quote_text(str(staging))} as {alias} (type duckdb, read_only)")
        rows = f"{alias}.{STAGED.schema}.{STAGED.name}"
        name = ".".join(map(quote_name, [self._catalog, slot.schema, slot.name]))
        if partition and slot.taken:
            refuse_other_columns(slot.name, self._types(name), self._types(rows))
            matches = " and ".join(f"{quote_name(key)} = ?" for key in partition)
            run(f"delete from {name} where {matches}", list(partition.values())).fetchall()
            run(f"insert into {name} by name select * from {rows}").fetchall()
        else:
            run(f"create or replace table {name} as select * from {rows}").fetchall()
        if self.find(f"{slot.schema}.{slot.name}")[1] != comment:
            run(f"comment on table {name} is {quote_text(comment)}")

    def commit(self) -> None:
        self._cursor.execute("commit")

    def _types(self, name: str) -> dict[str, str]:
        described = self._cursor.execute(f"describe {name}").fetchall()
        return {column: type_ for column, type_, *_ in described}


def refuse_other_columns(table: str, old: Mapping[str, str], new: Mapping[str, str]) -> None:
    """An engine would convert the new rows to the old types, and could round them."""
    for column in [*old, *new]:
        if old.get(column) != new.get(column):
            raise InputError(
                f"The column {column!r} is {old.get(column, 'absent')} in the table {table!r} and "
                f"{new.get(column, 'absent')} in the new partition. "
                "Alter the table to match, or name another."
            )


def look_up(file: Path, name: str) -> tuple[TableSlot, str | None]:
    """As `Tables.find`, without opening the file for writing."""
    with (
        closing(PrivateSession(file, True, None, 1)) as session,
        session.cursor() as cursor,
        translated(),
    ):
        return Tables(cursor, session.catalog).find(name)


@contextmanager
def transaction(file: Path, memory_limit: str | None) -> Iterator[Tables]:
    """Changes are undone unless `commit` is called."""
    with (
        closing(PrivateSession(None, True, memory_limit, None)) as session,
        session.writable(file) as catalog,
        session.cursor() as cursor,
        translated(cursor),
        interruptible(cursor.interrupt),
    ):
        cursor.execute("begin")
        yield Tables(cursor, catalog)
