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


def _ours(error: duckdb.Error) -> SqlmineError:
    message = " ".join(str(error).split("\n\n")[0].split())
    message = re.sub(r"^[A-Za-z ]+ Error: ", "", message)
    if isinstance(error, duckdb.OutOfMemoryException):
        return RunError(f"Out of memory: {message} Raise memory_limit or lower threads.")
    if "Could not set lock" in message:
        return LockedError(f"The database is locked by another process. {message}")
    if isinstance(error, duckdb.InternalError | duckdb.FatalException) or "No space" in message:
        return RunError(message)
    return InputError(message)
