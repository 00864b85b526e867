"""Turns Spark's errors into one-line errors of our own."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmine.errors import InputError


@contextmanager
def translated() -> Iterator[None]:
    from pyspark.errors import PySparkException

    try:
        yield
    except PySparkException as error:
        raise InputError(str(error).partition("\n")[0]) from error
