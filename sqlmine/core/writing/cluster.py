"""Outputs of a table on Spark. The cluster writes Parquet and tables; this machine all else."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sqlmine.core.cluster import SparkWarehouse
from sqlmine.core.table import Table
from sqlmine.core.warehouse import connect
from sqlmine.core.writing.destination import FORMATS, explained, input_files, staging_name
from sqlmine.core.writing.folders import check_parquet_folder, remove, swap_folder
from sqlmine.engines import spark_storage
from sqlmine.engines.spark_sessions import is_uri
from sqlmine.engines.temporary import temporary_prefix
from sqlmine.errors import InputError

_NOT_SHARED = (
    "Spark's machines do not share the folder {folder!r} with this one. "
    "Write to a URI such as s3a://bucket/out.parquet, or to a catalog table."
)


def check_cluster_output(
    rows: Table, path: str | os.PathLike[str] | None, table: str | None, overwrite: bool
) -> Callable[[], None] | None:
    """If the cluster is to write this output, check it and give the function that writes it."""
    warehouse = rows.warehouse
    assert isinstance(warehouse, SparkWarehouse)
    if path is None:
        return _to_table(warehouse, rows, table, overwrite) if table else None
    if is_uri(path):
        return _to_uri(warehouse, rows, str(path), table)
    if table is None and FORMATS.get(Path(path).suffix.lower()) == "parquet":
        return _to_folder(warehouse, rows, path)
    return None


@contextmanager
def brought_here(rows: Table) -> Iterator[Table]:
    """The rows in a DuckDB warehouse, whose writers then give the same bytes on both engines."""
    with tempfile.TemporaryDirectory(prefix=temporary_prefix()) as folder, connect() as local:
        # Read inside DuckDB's threads, the stream could neither be stopped nor report its errors.
        spool, batches = str(Path(folder, "rows")), rows.to_batches()
        with explained(spool), pa.ipc.new_stream(spool, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
        with pa.OSFile(spool) as file:
            copy = local.adopt(pa.ipc.open_stream(file))
        Path(spool).unlink()
        copy.info = rows.info
        yield copy


def require_lasting_catalog(warehouse: SparkWarehouse, table: str) -> None:
    session = warehouse.engine.session
    parts = spark_storage.name_parts(table)
    catalog = parts[0] if len(parts) > 2 else session.catalog.currentCatalog()
    if (
        warehouse.owns_session
        and hasattr(session, "sparkContext")
        and catalog == "spark_catalog"
        and session.conf.get("spark.sql.catalogImplementation") == "in-memory"
        and session.conf.get("spark.sql.catalog.spark_catalog") == "builtin"
    ):
        raise InputError(
            f"The table {table!r} would end with this session, which has no lasting catalog. "
            "Write Parquet, or set up a catalog in spark-defaults.conf."
        )


def _to_table(
    warehouse: SparkWarehouse, rows: Table, table: str, overwrite: bool
) -> Callable[[], None]:
    engine, name = warehouse.engine, warehouse.quoted(table)
    session = engine.session
    with engine.running():
        require_lasting_catalog(warehouse, table)
        spark_storage.check_table(session, name, rows.relation.inputs, overwrite)

    def write() -> None:
        query, spare = rows.output().query, f"sqlmine_{secrets.token_hex(6)}_"
        with engine.running():
            spark_storage.save_table(session, query, name, spare, overwrite)

    return write


def _to_uri(
    warehouse: SparkWarehouse, rows: Table, uri: str, table: str | None
) -> Callable[[], None]:
    """Object stores cannot swap folders, so nothing at a URI is ever replaced."""
    engine, target = warehouse.engine, spark_storage.place(uri)
    if table is not None or FORMATS.get(target.suffix.lower(), "parquet") != "parquet":
        raise InputError(
            f"Only Parquet is written to a URI. Write {target.name!r} to this machine."
        )
    _refuse_inside_input(target, rows, uri)
    if engine.call(lambda session: spark_storage.holds_files(session, uri)):
        raise InputError(f"{uri!r} exists, and nothing at a URI is replaced. Name a new folder.")

    def write() -> None:
        query = rows.output().query
        # A failed run may have left an empty folder, which the default mode would refuse.
        engine.call(lambda session: session.sql(query).write.mode("append").parquet(uri))

    return write


def _to_folder(
    warehouse: SparkWarehouse, rows: Table, path: str | os.PathLike[str]
) -> Callable[[], None]:
    target = Path(os.path.realpath(Path(path).expanduser()))
    _refuse_inside_input(target, rows, str(path))
    with explained(path):
        if target.exists():
            _check_replaceable(target, rows, str(path))
        _check_shared(warehouse, target)

    def write() -> None:
        new = staging_name(target)
        with explained(path):
            try:
                write_folder(rows, new, target)
                swap_folder(new, target, staging_name(target))
            finally:
                remove(new)

    return write


def write_folder(rows: Table, staging: Path, target: Path) -> None:
    """Have the cluster write the Parquet files that are to become `target`."""
    assert isinstance(rows.warehouse, SparkWarehouse)
    engine, query = rows.warehouse.engine, rows.output().query
    staging.mkdir(mode=0o700 if target.exists() else 0o777)
    with engine.running():
        engine.session.sql(query).write.mode("append").parquet(f"file:{staging}")
    if sum(pq.read_metadata(file).num_rows for file in staging.glob("*.parquet")) != len(rows):
        raise InputError(_NOT_SHARED.format(folder=str(target.parent)))


def _refuse_inside_input(target: Path, rows: Table, shown: str) -> None:
    if any(target.is_relative_to(p) or p.is_relative_to(target) for p in rows.relation.inputs):
        raise InputError(f"{shown!r} is an input or lies in one. Write elsewhere.")


def _check_replaceable(target: Path, rows: Table, shown: str) -> None:
    if any(f.resolve().is_relative_to(target) for f in input_files(rows.relation.inputs)):
        raise InputError(f"{shown!r} is an input, which is never replaced. Write elsewhere.")
    if not os.access(target, os.W_OK):
        raise InputError(f"Cannot write {shown!r}: it is read-only.")
    check_parquet_folder(target, shown)


def _check_shared(warehouse: SparkWarehouse, target: Path) -> None:
    """A Spark Connect server would otherwise write to a disk of its own."""
    trial = staging_name(target)
    trial.mkdir()
    try:
        (trial / "trial").write_text("trial")
        with warehouse.engine.running():
            if not spark_storage.holds_files(warehouse.engine.session, f"file:{trial}"):
                raise InputError(_NOT_SHARED.format(folder=str(target.parent)))
    finally:
        shutil.rmtree(trial)
