"""Files as tables on Spark. The cluster scans Parquet; all else is parsed here and sent across."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlmine.core.columns import Name
from sqlmine.core.reading.files import Source, file_format, find
from sqlmine.core.reading.parquet import key_types
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.core.warehouse import connect
from sqlmine.engines.spark_sessions import is_uri
from sqlmine.engines.spark_storage import literal, place
from sqlmine.errors import InputError

if TYPE_CHECKING:
    from sqlmine.core.cluster import SparkWarehouse

_KEYS_AS_TEXT = {"spark.sql.sources.partitionColumnTypeInference.enabled": "false"}


def read(warehouse: "SparkWarehouse", path: str | os.PathLike[str], **options: Any) -> Table:
    if is_uri(path):
        return _read_uri(warehouse, str(path), options)
    with connect() as local:
        rows = local.read(path, **options)  # so that the same files and options are refused
        source = find(path)
        if file_format(source.files[0]) != "Parquet":
            return warehouse.adopt(rows)
    paths = [literal(f"file:{file}") for file in source.files]
    partitioned = any(map(source.partition, source.files))
    reading = (
        {"basePath": f"file:{source.root}"} if partitioned else {"recursiveFileLookup": "true"}
    )
    scan = _with_typed_keys(_scan(warehouse, paths, reading), source)
    return Table(warehouse, replace(scan.relation, inputs=rows.relation.inputs))


def _read_uri(warehouse: "SparkWarehouse", uri: str, options: dict[str, Any]) -> Table:
    if options or file_format(Path(uri)) not in ("Parquet", None):
        raise InputError(
            f"Only Parquet is read from a URI such as {uri!r}, and it takes no read options. "
            "Give a path on this machine, or a DataFrame from spark.read."
        )
    root = re.sub(r"/[^/]*[*?{\[].*", "", uri)
    scan = _scan(warehouse, [uri], {} if root == uri else {"basePath": root})
    inputs = warehouse.engine.inputs_of(scan.relation.query)
    # The cluster may fill in a host that the URI leaves out, so partitions are found by name.
    top = place(root).name
    files = [Path(*f.parts[f.parts.index(top) + 1 :]) for f in inputs if top in f.parts[:-1]]
    typed = _with_typed_keys(scan, Source(Path(), files))
    return Table(warehouse, replace(typed.relation, inputs=inputs | {place(uri)}))


def _scan(warehouse: "SparkWarehouse", paths: list[str], options: dict[str, str]) -> Table:
    reader = warehouse.engine.session.read.options(mergeSchema="true", **options)
    name = warehouse.engine.view_of(lambda: reader.parquet(*paths), _KEYS_AS_TEXT)
    return Table(warehouse, Statements(warehouse.engine).own(name))


def _with_typed_keys(scan: Table, source: Source) -> Table:
    """Spark's own guess would turn the key `007` into 7."""
    types = {key: type_ for key, type_ in key_types(source).items() if type_.text != "varchar"}
    if not types:
        return scan
    columns = [(Name(column.name), types.get(column.name)) for column in scan.columns]
    typed = Statements(scan.warehouse.engine).query(
        "core/reading/partition_keys", relation=scan.relation, columns=columns
    )
    return Table(scan.warehouse, typed)
