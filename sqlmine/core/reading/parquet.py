"""Parquet files as one lazy scan, which filters and column choice can reach."""

import datetime
import glob
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from sqlmine.core.columns import Name
from sqlmine.core.reading.files import Source
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.templates import Sql


def read_parquet(statements: Statements, source: Source) -> Relation:
    partitions = {file: source.partition(file) for file in source.files}
    keys = key_types(source)
    # The engine's own partition reader takes every `key=value` of the whole path, and needs the
    # same keys everywhere. Elsewhere each partition is a scan of its own, with constants.
    regular = "=" not in str(source.root) and all(
        len(partitions[file]) == len(keys) == str(file).count("=") for file in source.files
    )
    if regular or not keys:
        return _scan(statements, source.files, keys)
    parts = [
        (
            _scan(statements, files, {}),
            [(Name(key), partition[key], keys[key]) for key in partition],
        )
        for partition, files in groupby(source.files, partitions.__getitem__)
    ]
    return statements.query("core/reading/stack", parts=parts)


def key_types(source: Source) -> dict[str, Sql]:
    partitions = [source.partition(file) for file in source.files]
    keys = dict.fromkeys(key for partition in partitions for key in partition)
    return {key: _key_type({found.get(key) for found in partitions}) for key in keys}


def _scan(statements: Statements, files: Iterable[Path], keys: dict[str, Sql]) -> Relation:
    exact = [glob.escape(str(file)) for file in files]
    return statements.query("core/reading/parquet", files=exact, keys=list(keys.items()))


def _key_type(values: set[str | None]) -> Sql:
    """A partition key is a number or a date only if that gives back each folder's own text."""
    present = [value for value in values if value is not None]
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value) for value in present):
        return Sql("bigint")
    try:
        is_date = all(datetime.date.fromisoformat(value).isoformat() == value for value in present)
    except ValueError:
        is_date = False
    return Sql("date" if is_date else "varchar")
