"""Spark's types, and rows between Spark and Arrow."""

from typing import Any

import pyarrow as pa

from sqlmine.engines.base import Kind, SqlType

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["byte", "short", "integer", "long"], "integer"),
    **dict.fromkeys(["float", "double"], "float"),
    **dict.fromkeys(["string", "varchar", "char"], "text"),
    **dict.fromkeys(["timestamp", "timestamp_ntz"], "timestamp"),
    "decimal": "decimal",
    "boolean": "boolean",
    "date": "date",
}


def sql_type(native: Any) -> SqlType:
    if native.typeName() == "array":
        return SqlType(native.simpleString(), "list", sql_type(native.elementType))
    return SqlType(native.simpleString(), _KINDS.get(native.typeName(), "other"))


def to_frame(session: Any, rows: pa.Table | pa.RecordBatchReader) -> Any:
    return session.createDataFrame(rows if isinstance(rows, pa.Table) else rows.read_all())


def to_reader(frame: Any) -> pa.RecordBatchReader:
    return frame.toArrow().to_reader()
