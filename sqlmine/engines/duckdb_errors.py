"""Turns DuckDB's errors into one-line errors of our own."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from sqlmine.errors import InputError, LockedError, RunError, SqlmineError


@contextmanager
def translated(cursor: duckdb.DuckDBPyConnection | None = None) -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except RuntimeError as error:
        if "Query interrupted" not in str(error):
            raise
        if cursor:
            cursor.interrupt()  # Python has stopped waiting, but the worker threads go on
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        raise _ours(error) from error


def from_stream(error: OSError) -> BaseException:
    """An Arrow reader passes DuckDB's errors on as bare text."""
    return KeyboardInterrupt() if str(error).startswith("INTERRUPT") else _ours(error)


def _ours(error: Exception) -> SqlmineError:
    message = " ".join(str(error).split("\n\n")[0].split())
    message = re.sub(r"^[A-Za-z ]+ Error: ", "", message)
    if isinstance(error, duckdb.OutOfMemoryException) or str(error).startswith("Out of Memory"):
        return RunError(f"Out of memory: {message} Raise memory_limit or lower threads.")
    if "Could not set lock" in message:
        holder = message.partition(" See also")[0].partition(" However,")[0]
        return LockedError(f"The database is locked by another process. Close it there. {holder}")
    if "Unique file handle conflict" in message:
        return LockedError(
            "The database is held by another connection or an open reader in this process. "
            f"Close that, or pass the connection to sqlmine.connect. {message.rpartition(' - ')[2]}"
        )
    if re.search("Corrupt database|Could not read (enough|all) bytes", message):
        return InputError(f"The file is damaged; restore it from a copy. {message}")
    is_full = re.search("No space|File too large|quota exceeded", message)
    if isinstance(error, duckdb.InternalError | duckdb.FatalException) or is_full:
        return RunError(message)
    return InputError(message)
