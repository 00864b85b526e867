"""Decides whether an output may be written, before any work is spent on it."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sqlmine.core.table import Table
from sqlmine.core.warehouse import default_warehouse
from sqlmine.core.writing.excel import excel_library
from sqlmine.engines.base import FileFormat, FileWriter, TableSlot, table_path
from sqlmine.engines.temporary import temporary_prefix
from sqlmine.errors import InputError, RunError

Format = FileFormat | Literal["xlsx", "duckdb"]

FORMATS: dict[str, Format] = {
    ".parquet": "parquet",
    ".pq": "parquet",
    ".csv": "csv",
    ".tsv": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".xlsx": "xlsx",
    ".duckdb": "duckdb",
    ".ddb": "duckdb",
    ".db": "duckdb",
}


@dataclass(frozen=True)
class Destination:
    """An output that has passed its checks. `slot` is set for a table in a database."""

    path: Path
    format: Format
    slot: TableSlot | None = None


def staging_name(path: Path) -> Path:
    """A unique name on the same file system, which no glob for data files matches."""
    return path.with_name(f".{temporary_prefix()}{secrets.token_hex(8)}.part")


def writable(path: str | os.PathLike[str], inputs: Iterable[Path] = ()) -> Path:
    """The real place of a file that can be written, and is none of the inputs."""
    with explained(path):
        target = Path(os.path.realpath(Path(path).expanduser()))
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {str(path)!r}: it is a folder or a device.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {str(path)!r}: the file is read-only.")
        trial = staging_name(target)
        trial.touch(exist_ok=False)
        trial.unlink()
    if target.exists() and any(map(target.samefile, input_files(inputs))):
        raise InputError(f"{str(path)!r} is an input, which is never replaced. Write elsewhere.")
    return target


def write_whole(target: Path, content: bytes) -> None:
    """Write a small file whole or not at all. A file that it replaces keeps its permissions."""
    staging = staging_name(target)
    try:
        with explained(target):
            staging.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, staging)
            staging.write_bytes(content)
            staging.replace(target)
    finally:
        staging.unlink(missing_ok=True)


def check_output(
    path: str | os.PathLike[str],
    *,
    table: str | None = None,
    overwrite: bool = False,
    source: Table | None = None,
) -> Destination:
    """Fail now if writing `source`, or a result mined from it, to `path` would be refused."""
    file_format = output_format(Path(path), table)
    inputs = source.relation.inputs if source is not None else frozenset()
    target = writable(path, inputs if table is None else ())
    if table is None:
        return Destination(target, file_format)
    if not target.exists():
        return Destination(target, "duckdb", TableSlot("main", table))
    engine = source.warehouse.engine if source is not None else None
    writer = engine if isinstance(engine, FileWriter) else default_warehouse().engine
    assert isinstance(writer, FileWriter)
    slot = writer.table_slot(target, table)
    if table_path(target, slot.schema, slot.name) in inputs:
        raise InputError(f"The table {table!r} is an input, which is never replaced. Name another.")
    if slot.taken and not overwrite:
        raise InputError(
            f"{str(path)!r} already has a table {table!r}. Use overwrite to replace it."
        )
    return Destination(target, "duckdb", slot)


@contextmanager
def explained(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns the file system's errors into ours."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(f"Cannot write {str(path)!r}: its folder does not exist.") from error
    except OSError as error:
        kind = InputError if isinstance(error, PermissionError) else RunError
        raise kind(f"Cannot write {str(path)!r}: {error.strerror or error}.") from error


def output_format(path: Path, table: str | None) -> Format:
    found = FORMATS.get(path.suffix.lower(), None if table is None else "duckdb")
    if found is None:
        raise InputError(
            f"Cannot tell the format of {str(path)!r}. Use one of {', '.join(FORMATS)}."
        )
    if found == "duckdb" and not table:
        raise InputError(
            f"Name the table to write in {str(path)!r}, with table= or --output-table."
        )
    if found != "duckdb" and table is not None:
        raise InputError(f"Only a DuckDB file holds named tables, and {str(path)!r} is {found}.")
    if found == "xlsx":
        excel_library()
    return found


def input_files(inputs: Iterable[Path]) -> Iterator[Path]:
    """Every existing file behind some files, folders, globs and stored tables."""
    for given in inputs:
        matches = glob.glob(str(given), recursive=True)  # noqa: PTH207
        for found in {str(given), str(given.parent), *matches}:
            # os.path takes any text, such as a table function's argument, for a missing file.
            if os.path.isfile(found):  # noqa: PTH113
                yield Path(found)
            elif found != str(given.parent) and os.path.isdir(found):  # noqa: PTH112
                yield from filter(Path.is_file, Path(found).rglob("*"))
