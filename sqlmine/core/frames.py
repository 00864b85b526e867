"""Arrow, pandas and Polars frames, as Arrow data that an engine can take."""

import sys
from typing import Any

import pyarrow as pa

from sqlmine.core.columns import refuse_repeats
from sqlmine.errors import InputError


def as_arrow(frame: Any) -> pa.Table | pa.RecordBatchReader:
    """A table where the rows are in memory already, and otherwise a reader."""
    rows = _converted(frame)
    if not rows.schema.names:
        raise InputError("The frame has no columns.")
    refuse_repeats(rows.schema.names, "Rename one of them in the frame.")
    if pa.float16() in rows.schema.types:  # no engine has this type
        fields = [f.with_type(pa.float32()) if f.type == pa.float16() else f for f in rows.schema]
        return rows.cast(pa.schema(fields))
    return rows


def _converted(frame: Any) -> pa.Table | pa.RecordBatchReader:
    # A library that has not been imported cannot have made the frame.
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if isinstance(frame, pa.Table | pa.RecordBatchReader):
        return frame
    if pandas and isinstance(frame, pandas.DataFrame):
        return _from_pandas(frame)
    if polars and isinstance(frame, polars.DataFrame | polars.LazyFrame):
        try:
            return frame.lazy().collect().to_arrow()
        except (polars.exceptions.PolarsError, pa.ArrowException) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"The Polars frame cannot be read: {cause}") from error
    try:
        return pa.RecordBatchReader.from_stream(frame)
    except (TypeError, pa.ArrowInvalid):
        raise InputError(
            f"Cannot read a {type(frame).__name__} as a table. "
            "Give a Table, a path, or an Arrow, pandas or Polars frame."
        ) from None


def _from_pandas(frame: Any) -> pa.Table:
    """Only the named levels of an index are data."""
    index = [
        (name, frame.index.get_level_values(level))
        for level, name in enumerate(frame.index.names)
        if name is not None and name not in frame.columns
    ]
    names, arrays = [], []
    for label, values in [*index, *frame.items()]:
        names.append(str(label))
        try:
            arrays.append(pa.array(values, from_pandas=True))
        except (pa.ArrowException, TypeError, OverflowError) as error:
            raise InputError(
                f"The column {str(label)!r} mixes types, or has one that Arrow lacks. "
                "Convert it first, for example with .astype('string')."
            ) from error
    return pa.table(arrays, names=names)
