"""`sqlmine.histogram`"""

from collections.abc import Sequence
from typing import Literal

import pyarrow as pa

from sqlmine.core.columns import HIDDEN, Column, Name, SortKey, refuse_repeats
from sqlmine.core.model import schema_of
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Names, Options, option
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.prepare.binning import BinCount, BinningOptions, fit_bins
from sqlmine.prepare.bins import Bins, ColumnBins

POSITION = SortKey(f"{HIDDEN}position")


class HistogramOptions(Options):
    columns: Names = option([], "Number, date or timestamp columns. Default: every number")
    method: Literal["equal_width", "equal_depth", "singleton", "v_optimal", "maxdiff"] = option(
        "equal_width", "How to form the buckets. singleton gives each value its own"
    )
    bins: BinCount | dict[str, BinCount] | None = option(
        None, "How many buckets, for all columns or by column. Default: 5"
    )
    joint: bool = option(False, "Count the combinations of the columns' buckets")
    prebins: int | None = option(
        None, "Look for cuts only between this many fine bins, which is approximate", ge=2
    )
    closed: Literal["right", "left"] = option("right", "The end of a bucket that includes its cut")


@operation
def histogram(run: Run, options: HistogramOptions) -> Table:
    """Count the finite values of columns in buckets.

    Gives column, low, high and count, by column and then from the lowest bucket. A joint
    histogram gives NAME_low and NAME_high for each column, and count, for each cell that has rows.

    Examples:
        sqlmine histogram shop.duckdb --table customers --columns age --columns income --bins 10
        sqlmine histogram shop.duckdb --table customers --columns support_calls --method singleton
        sqlmine histogram shop.duckdb --table customers --columns age --columns income --joint
    """
    named = options.columns or (list(options.bins) if isinstance(options.bins, dict) else [])
    columns = numeric_columns(run, named, times=True)
    if not options.joint:
        _refuse_mixed(columns)
    if options.method == "singleton":
        if options.bins is not None:
            raise InputError("The singleton method gives each value a bucket, and takes no bins.")
        return _joint(run, columns, None) if options.joint else _singletons(run, columns)
    binning = options.model_dump(exclude={"joint"}) | {"columns": [c.name for c in columns]}
    fitted = fit_bins(run, BinningOptions.parse(binning), counted=not options.joint)
    model = Bins(fitted_on=schema_of(run.data), bins=fitted)
    return _joint(run, columns, model) if options.joint else _buckets(run, model)


def _refuse_mixed(columns: Sequence[Column]) -> None:
    first = columns[0]
    for column in columns:
        if (first.is_time or column.is_time) and column.type.sql != first.type.sql:
            raise InputError(
                f"The bounds of {first.name!r} and {column.name!r} are of different types. "
                "Ask for their histograms separately."
            )


def _buckets(run: Run, model: Bins) -> Table:
    buckets = model.to_arrow().select(["column", "low", "high", "count"]).drop_null()
    numbered = buckets.append_column(POSITION.name, pa.array(range(len(buckets)), pa.int64()))
    return run.result(run.upload(numbered), [POSITION], model)


def _singletons(run: Run, columns: Sequence[Column]) -> Table:
    found = run.store(
        "prepare/histogram/singletons",
        relation=run.data.relation,
        columns=columns,
        times=columns[0].is_time,
        name=Name("column"),
        position=POSITION,
    )
    if not len(found):
        run.note("The columns have no finite values to count.")
    return run.result(found, [POSITION, SortKey("low")])


def _joint(run: Run, columns: Sequence[Column], model: Bins | None) -> Table:
    """Without a model, each value is a bucket."""
    lows, highs = ([SortKey(f"{c.name}_{end}") for c in columns] for end in ("low", "high"))
    refuse_repeats([key.name for key in lows + highs], "Rename one of the columns.")
    fitted: Sequence[ColumnBins | None] = model.bins if model else [None] * len(columns)
    axes = [
        {
            "column": column,
            "is_time": column.is_time,
            "index": bins and bins.index_sql(run),
            "edges": bins and _edges(bins),
            "zoned": bins and bins.zoned,
            "low": low,
            "high": high,
        }
        for column, bins, low, high in zip(columns, fitted, lows, highs, strict=True)
    ]
    cells = run.store("prepare/histogram/joint", relation=run.data.relation, axes=axes)
    if not len(cells):
        run.note("No row has a finite value in every column.")
    order = [key for pair in zip(lows, highs, strict=True) for key in pair]
    return run.result(cells, order, model)


def _edges(bins: ColumnBins) -> list[object]:
    """A column without values has no cells, so any edges of the right type will do for it."""
    edges = [bins.bound(edge or 0.0) for edge in bins.edges]
    return [str(edge) if bins.kind == "timestamp" else edge for edge in edges]
