"""`sqlmine.correlate`"""

import math
from itertools import combinations
from typing import Literal

import pyarrow as pa

from sqlmine.core.columns import HIDDEN, Column, SortKey
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Names, Options, option
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.prepare.contingency import require_categories
from sqlmine.prepare.correlation.categories import Categories
from sqlmine.prepare.correlation.numbers import Found, pearson, spearman
from sqlmine.prepare.correlation.pairs import Association, Row
from sqlmine.prepare.correlation.redundancy import columns_to_drop

MOST_COLUMNS = 1000
PLACE = f"{HIDDEN}place"
TOLERANCE = 1e-12
"""Rounding must not decide whether a value that sits on the threshold passes it."""

SCHEMA = pa.schema(
    {"x": pa.string(), "y": pa.string(), "method": pa.string(), "n": pa.int64()}
    | dict.fromkeys(["value", "statistic", "p_value"], pa.float64())
)


class CorrelateOptions(Options):
    columns: Names = option([], "The columns to pair. Default: all that suit the method.")
    method: Literal["auto", "pearson", "spearman", "chi2"] = option(
        "auto",
        "auto takes Pearson for two numbers, chi2 for two categories, and the correlation ratio "
        "for one of each.",
    )
    threshold: float | None = option(
        None, "List only the pairs at least this strong, and say which columns to drop.", gt=0, le=1
    )


@operation
def correlate(run: Run, options: CorrelateOptions) -> Table:
    """Measure how strongly each pair of columns is related, and find the redundant ones.

    Gives x, y, method, n, value (r, Cramér's V or the correlation ratio), statistic (t, chi-square
    or F) and p_value, in the order of the columns. Each pair uses the rows where both are present.
    With a threshold, the strongest come first, and drop names the side to leave out.

    Examples:
        sqlmine correlate shop.duckdb --table customers --threshold 0.9
        sqlmine correlate shop.duckdb --table customers --method spearman
        sqlmine correlate shop.duckdb --table customers --columns plan --columns income
    """
    columns = _chosen_columns(run, options)
    numbers = [x for x in columns if options.method != "chi2" and (x.is_number or x.is_time)]
    labels = [column for column in columns if column not in numbers]
    measured: dict[str, Found] = {}
    if labels:
        categories = Categories(run, labels, numbers)
        if not options.columns and (identifiers := categories.identifiers()):
            run.note(
                f"Left out as identifiers, since most of their values differ: "
                f"{', '.join(repr(x.name) for x in identifiers)}. Name the columns to include them."
            )
            labels = [column for column in labels if column not in identifiers]
            columns = [column for column in columns if column not in identifiers]
        measured["chi2"] = categories.cramers_v(labels)
        measured["correlation_ratio"] = categories.correlation_ratios(labels)
    numeric = "spearman" if options.method == "spearman" else "pearson"
    if len(numbers) > 1:
        measured[numeric] = (spearman if numeric == "spearman" else pearson)(run, numbers)

    rows, is_label = [], set(labels)
    for x, y in combinations(columns, 2):
        method = (numeric, "correlation_ratio", "chi2")[(x in is_label) + (y in is_label)]
        found = measured[method].get((x, y)) or measured[method].get((y, x), Association())
        rows.append({"x": x.name, "y": y.name, "method": method, **vars(found)})
    if undefined := sum(row["value"] is None for row in rows):
        run.note(
            f"No value for {undefined:,} of {len(rows):,} pairs: "
            "a column is constant or empty on the rows that the two share."
        )
    run.info["columns"] = [column.name for column in columns]
    schema = SCHEMA
    if options.threshold is not None:
        rows = _redundant(run, rows, options.threshold)
        schema = schema.append(pa.field("drop", pa.string()))
    table = pa.Table.from_pylist(rows, schema)
    table = table.append_column(PLACE, pa.array(range(len(rows)), pa.int64()))
    return run.result(run.upload(table), [SortKey(PLACE)])


def _chosen_columns(run: Run, options: CorrelateOptions) -> list[Column]:
    if options.method in ("pearson", "spearman"):
        columns = numeric_columns(run, options.columns, times=True)
    elif options.columns:
        columns = run.columns(options.columns)
        require_categories(columns)
    else:
        kinds = ["text", "boolean", "integer"]
        kinds += ["decimal", "float"] if options.method == "auto" else []
        columns = [column for column in run.data.columns if column.kind in kinds]
    if len(columns) < 2:
        raise InputError(
            f"The method {options.method} needs two columns, but has {len(columns)}. "
            "Name two or more with columns."
        )
    if len(columns) > MOST_COLUMNS:
        raise InputError(
            f"correlate takes at most {MOST_COLUMNS:,} columns, not {len(columns):,}. "
            "Name fewer with columns."
        )
    return columns


def _redundant(run: Run, rows: list[Row], threshold: float) -> list[Row]:
    """A pair with too few rows for a test is perfect by construction, and proves nothing."""
    tested = [row for row in rows if row["p_value"] is not None]
    strong = [row for row in tested if abs(row["value"]) >= threshold - TOLERANCE]
    strong.sort(key=lambda row: -round(abs(row["value"]), 10))
    dropped = columns_to_drop(run.info["columns"], [(row["x"], row["y"]) for row in strong])
    run.info["drop"] = dropped
    if not strong:
        best = math.floor(max((abs(row["value"]) for row in tested), default=0) * 1e4) / 1e4
        advice = f"threshold={best:g} would give rows." if best else "None is related at all."
        run.note(f"No pair reaches threshold={threshold:g}. {advice}")
    return [row | {"drop": row["y"] if row["y"] in dropped else row["x"]} for row in strong]
