"""Spark's types, and rows between Spark and Arrow."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from sqlmine.engines.base import Kind, SqlType
from sqlmine.errors import InputError

CHUNK_BYTES = 32 * 2**20
"""About the most Arrow data that the driver takes at a time."""

_PLAIN = {
    pa.null(): pa.int32(),
    pa.uint8(): pa.int16(),
    pa.uint16(): pa.int32(),
    pa.uint32(): pa.int64(),
    pa.uint64(): pa.decimal128(20, 0),
    pa.float16(): pa.float32(),
    pa.date64(): pa.date32(),
    **dict.fromkeys([pa.large_string(), pa.string_view()], pa.string()),
    **dict.fromkeys([pa.large_binary(), pa.binary_view()], pa.binary()),
}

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


def is_classic(session_or_frame: Any) -> bool:
    """Whether the driver's JVM is at hand, which it is not with Spark Connect."""
    return ".connect." not in type(session_or_frame).__module__


def chunks(rows: pa.Table | pa.RecordBatchReader) -> Iterator[pa.Table]:
    """The rows in order, as at least one table of bounded size."""
    waiting: list[pa.RecordBatch] = []
    size = 0
    for batch in rows.to_batches() if isinstance(rows, pa.Table) else rows:
        step = max(1, batch.num_rows * CHUNK_BYTES // max(batch.nbytes, 1))
        for start in range(0, batch.num_rows, step):
            piece = batch.slice(start, step)
            if waiting and size + piece.nbytes > CHUNK_BYTES:
                yield pa.Table.from_batches(waiting, rows.schema)
                waiting, size = [], 0
            waiting.append(piece)
            size += piece.nbytes
    yield pa.Table.from_batches(waiting, rows.schema)


def to_frame(session: Any, rows: pa.Table) -> Any:
    """A DataFrame with the same values, each in the nearest type that Spark has."""
    from pyspark.errors import PySparkException
    from pyspark.sql.pandas.types import from_arrow_type
    from pyspark.sql.types import StructType

    schema, columns = StructType(), []
    for place, (name, values) in enumerate(zip(rows.column_names, rows.columns, strict=True)):
        try:
            columns.append(_plain_values(values).combine_chunks())
            schema.add(f"c{place}", from_arrow_type(columns[-1].type, prefer_timestamp_ntz=True))
        except (pa.ArrowException, PySparkException) as error:
            raise InputError(
                f"Spark cannot hold the values of the column {name!r} ({values.type}) exactly. "
                "Convert it first, or leave it out."
            ) from error
    plain = pa.table(columns, names=schema.names)
    return session.createDataFrame(plain, schema).toDF(*rows.column_names)


def to_batches(frame: Any) -> tuple[pa.Schema, Iterator[pa.RecordBatch]]:
    """Start a query. Its rows come in order, and the driver holds one partition at a time."""
    from pyspark.sql.pandas.types import to_arrow_schema

    schema = to_arrow_schema(frame.schema, timezone="UTC")
    batches = (_classic_batches if is_classic(frame) else _connect_batches)(frame, schema)
    return schema, chain(list(islice(batches, 1)), batches)


# PySpark's public ways to read are all at once, or row by row.
def _classic_batches(frame: Any, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    from pyspark.serializers import NoOpSerializer
    from pyspark.util import _local_iterator_from_socket

    serve = frame.sparkSession._jvm.PythonRDD.toLocalIteratorAndServe
    served = serve(frame._jdf.toArrowBatchRdd(), False)
    for message in _local_iterator_from_socket(served, NoOpSerializer()):
        yield pa.ipc.read_record_batch(pa.py_buffer(message), schema)


def _connect_batches(frame: Any, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    client = frame.sparkSession.client
    for part in client.to_table_as_iterator(frame._plan.to_proto(client), {}):
        if isinstance(part, pa.Table):
            yield from part.cast(schema).to_batches()


def _plain_values(values: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(values.type):  # Arrow cannot decode a dictionary of views
        values = values.cast(pa.dictionary(values.type.index_type, _plain(values.type.value_type)))
    return values.cast(_plain(values.type))


def _plain(type_: pa.DataType) -> pa.DataType:
    match type_:
        case pa.DictionaryType():
            return _plain(type_.value_type)
        case pa.BaseExtensionType():
            return _plain(type_.storage_type)
        case pa.MapType():
            return pa.map_(_plain(type_.key_type), _plain(type_.item_type))
        case pa.ListType() | pa.LargeListType() | pa.FixedSizeListType():
            return pa.list_(_plain(type_.value_type))
        case pa.StructType():
            return pa.struct([(field.name, _plain(field.type)) for field in type_])
        case pa.TimestampType():
            return pa.timestamp("us", type_.tz and "UTC")
        case pa.DurationType():
            return pa.duration("us")
    if pa.types.is_decimal(type_):
        return pa.decimal128(min(type_.precision, 38), type_.scale)
    return pa.binary() if pa.types.is_fixed_size_binary(type_) else _PLAIN.get(type_, type_)
