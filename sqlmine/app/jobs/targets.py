"""Where a job's outputs go, and the checks of those places that create nothing."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sqlmine.app.jobs.ownership import Owner
from sqlmine.core.model_files import is_model
from sqlmine.core.reading.files import is_data_file
from sqlmine.core.writing.destination import explained, input_files, output_format
from sqlmine.core.writing.folders import check_parquet_folder
from sqlmine.core.writing.partitions import PartitionValue, check_partition, partition_file
from sqlmine.describe.cubes.storage import FOLDER as CUBE
from sqlmine.engines.base import table_path
from sqlmine.engines.duckdb_tables import look_up
from sqlmine.engines.spark_sessions import is_uri
from sqlmine.errors import InputError
from sqlmine.patterns.updates.state import FOLDER as STATE

FileKind = Literal["file", "model", "cube", "state"]
FOLDERS = {"cube": CUBE, "state": STATE}


@dataclass(frozen=True)
class Target:
    """Where a table goes. Paths are absolute.

    - `path`: a file, in the format of its suffix. From Spark, Parquet is a folder or a URI.
    - `path` and `table`: a table in a DuckDB file.
    - `table`: a table in Spark's catalog.
    - With `partition`, such as `{"day": date(2026, 1, 1)}`, only that part of the table is
      replaced. A `path` with no `table` is then a folder of `day=2026-01-01/data.parquet`.
    """

    path: Path | str | None = None
    table: str | None = None
    partition: Mapping[str, PartitionValue] = field(default_factory=dict)
    escape_formulas: bool = True


def check_target(
    job: Path, target: Target, *, inputs: Collection[Path] = (), spark: bool = False
) -> Path | None:
    """Fail if `job` may not write this table. Creates nothing, so it suits a dry run.

    `inputs` are from `Table.relation.inputs`, and `spark` says that the source is Spark.
    Gives the place that would be replaced, by which two outputs can be compared, or None for
    one that only Spark can see. Raises `LockedError` while a writer holds the database.
    """
    check_partition(target.partition)
    if target.path is None or is_uri(target.path):
        if not spark or not (target.path or target.table):
            raise InputError("Give a path on this machine. Only Spark writes to a catalog or URI.")
        if target.path and target.partition:
            raise InputError("Nothing at a URI is replaced. Keep partitions in a catalog table.")
        return None
    path = resolved(target.path)
    if target.partition and target.table is None:
        with explained(path):
            file = partition_file(path, target.partition)
        return check_file(job, file, inputs=inputs)
    file_format = output_format(Path(target.path), target.table)
    if spark and file_format == "parquet":
        with explained(path):
            _check_writable(path)
            if path.exists():
                check_parquet_folder(path, str(path))
        refuse_input(path, {job, *inputs})
        return path
    if target.table is None:
        return check_file(job, path, inputs=inputs)
    check_file(job, path)
    place = table_path(path, "main", target.table)
    if path.exists():
        slot, comment = look_up(path, target.table)
        place = table_path(path, slot.schema, slot.name)
        if place in inputs:
            raise InputError(
                f"The table {target.table!r} is an input, which is never replaced. Name another."
            )
        if slot.taken:
            Owner(job.resolve(), path.parent).check(target.table, comment, target.partition)
    return place


def check_file(
    job: Path, path: Path | str, kind: FileKind = "file", *, inputs: Collection[Path] = ()
) -> Path:
    """As `check_target`, for a model, a cube, or any other file such as a chart."""
    target = resolved(path)
    with explained(path):
        _check_writable(target)
        if folder := FOLDERS.get(kind):
            if folder.is_other(target):
                raise InputError(
                    f"{str(path)!r} exists and is not a saved {folder.noun}. Name another."
                )
        elif target.exists() and not target.is_file():
            raise InputError(f"Cannot write {str(path)!r}: it is a folder or a device.")
        elif kind == "model" and target.exists() and target.stat().st_size and not is_model(target):
            raise InputError(f"{str(path)!r} exists and is not a model. Name another.")
    refuse_input(target, {job, *inputs})
    return target


def refuse_input(place: Path, inputs: Collection[Path]) -> None:
    """Fail if replacing a file, folder or stored table would change what a step reads."""
    if place.parent.is_file():
        is_input = place in inputs
    else:
        # os.path takes any text, such as a table function's argument, for a missing folder.
        folders = [found.resolve() for found in inputs if os.path.isdir(found)]  # noqa: PTH112
        would_be_read = is_data_file(place) and any(map(place.is_relative_to, folders))
        is_input = would_be_read or (
            place.exists()
            and any(
                file.samefile(place) or file.resolve().is_relative_to(place)
                for file in input_files(inputs)
            )
        )
    if is_input:
        raise InputError(
            f"{str(place)!r} is an input or lies in one, and is never replaced. Write elsewhere."
        )


def resolved(path: Path | str) -> Path:
    return Path(os.path.realpath(Path(path).expanduser()))


def _check_writable(path: Path) -> None:
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir():
        raise InputError(f"Cannot write {str(path)!r}: {folder.name!r} is not a folder.")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise InputError(f"Cannot write {str(path)!r}: it or its folder is read-only.")
