"""One partition of an output: the rows that have given values in given columns."""

import datetime
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from sqlmine.core.columns import Name, refuse_repeats
from sqlmine.core.reading.files import is_data_file
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql
from sqlmine.errors import InputError

PartitionValue = str | int | bool | datetime.date
Partition = Mapping[str, PartitionValue]

FILE = "data.parquet"
LONGEST_NAME = 255

_TYPES = {str: "string", int: "bigint", bool: "boolean", datetime.date: "date"}
_READ_AS_MISSING = ("null", "__hive_default_partition__")


def check_partition(partition: Partition) -> None:
    refuse_repeats(list(partition), "Give each partition key once.")
    for key, value in partition.items():
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", key):
            raise InputError(f"Name the partition key {key!r} with letters, digits and _ only.")
        if type(value) not in _TYPES or value == "" or "\0" in str(value):
            raise InputError(
                f"The partition {key!r} cannot be {value!r}. "
                "Give a date, a whole number, a boolean or some text."
            )


def partition_file(folder: Path, partition: Partition) -> Path:
    """A partition is a single file, so that one rename replaces it."""
    if is_data_file(folder) and folder.suffix.lower() not in (".parquet", ".pq"):
        raise InputError(f"Partitions are Parquet files in a folder. Rename {folder.name!r}.")
    for key, value in partition.items():
        name = f"{key}={_escaped(value)}"
        if len(name) > LONGEST_NAME:
            raise InputError(f"The value of the partition {key!r} is too long for a folder's name.")
        _refuse_strangers(folder, f"{key}=")
        folder /= name
        if folder.exists() and name not in (entry.name for entry in folder.parent.iterdir()):
            raise InputError(f"This disk cannot tell {name!r} from a partition in another case.")
    _refuse_strangers(folder, None)
    return folder / FILE


def with_partition(rows: Table, partition: Partition) -> Table:
    """The rows for a database table, which holds the keys as columns."""
    return _reshaped(rows, partition, partition) if partition else rows


def without_partition(rows: Table, partition: Partition) -> Table:
    """The rows for a folder, whose name holds the keys."""
    return _reshaped(rows, partition, {}) if partition else rows


def described(partition: Partition) -> list[tuple[Name, str, Sql]]:
    """Each key, with its value as text and the value's type, for a template."""
    return [(Name(key), _text(v), Sql(_TYPES[type(v)])) for key, v in partition.items()]


def _reshaped(rows: Table, partition: Partition, added: Partition) -> Table:
    statements, keys = Statements(rows.warehouse.engine), set(map(str.lower, partition))
    kept = [column for column in rows.columns if column.name.lower() not in keys]
    if not kept:
        raise InputError("The rows have no column but the partition's keys. Select another too.")
    names = {column.name.lower() for column in rows.columns}
    present = {key: value for key, value in partition.items() if key.lower() in names}
    if present:
        found = statements.row(
            "core/writing/outside_partition", relation=rows.relation, keys=described(present)
        )
        if found["row_count"]:
            wanted = ", ".join(f"{key} = {_text(value)}" for key, value in present.items())
            raise InputError(
                f"{found['row_count']:,} of the rows lie outside the partition {wanted}. "
                "Filter them out, or give the partition's key another name."
            )
    relation = statements.query(
        "core/writing/partition",
        relation=rows.output(),
        columns=[(column, bool(column.type.members)) for column in kept],
        keys=described(added),
    )
    reshaped = Table(rows.warehouse, relation)
    reshaped.info = rows.info
    return reshaped


def _refuse_strangers(folder: Path, prefix: str | None) -> None:
    """Readers would take any other data in the folder for part of the table."""
    if not folder.is_dir():
        return
    for entry in folder.iterdir():
        is_ours = entry.name.startswith(prefix) if prefix else entry.name == FILE
        is_data = entry.is_dir() or is_data_file(entry)
        if is_data and not is_ours and not entry.name.startswith((".", "_")):
            raise InputError(
                f"Cannot keep partitions in {str(folder)!r}: it holds {entry.name!r}. "
                "Write to a folder of their own."
            )


def _text(value: PartitionValue) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _escaped(value: PartitionValue) -> str:
    text = quote(_text(value), safe="")
    if text.lower() in _READ_AS_MISSING or text.endswith("."):  # Windows drops a last dot
        return f"{text[:-1]}%{ord(text[-1]):02X}"
    return text
