"""The options that say how to bin, and the fitting that all operations on bins share."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, TypeVar

import pyarrow as pa
from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from sqlmine.core.columns import Column
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run
from sqlmine.core.options import Names, Options, Values, option
from sqlmine.errors import InputError
from sqlmine.prepare.bin_counts import count_bins
from sqlmine.prepare.bins import MAX_BINS, ColumnBins
from sqlmine.prepare.cuts import DEFAULT_BINS, SUPERVISED, FoundMethod, find_cuts
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.labels import as_number, interval_labels
from sqlmine.prepare.statistics import summarize

Method = Literal[FoundMethod, "manual"]
BinCount = Annotated[int, Field(ge=1, le=MAX_BINS)]

_Value = TypeVar("_Value")


class BinningOptions(Options):
    columns: Names = option(
        [], "Number, date or timestamp columns. Default: those named in other options, else numbers"
    )
    method: Method | dict[str, Method] = option(
        "equal_depth", "How to find the cuts, for all columns or by column"
    )
    bins: BinCount | dict[str, BinCount] | None = option(
        None, "How many bins, for all columns or by column: 5 where the method needs a number"
    )
    target: str | None = option(None, "The class column, which entropy and chimerge need")
    alpha: float | None = option(None, "The significance at which chimerge stops", gt=0, lt=1)
    max_inconsistency: float | None = option(
        None, "Stop chimerge before this share of rows is outside its bin's main class", ge=0, le=1
    )
    prebins: int | None = option(
        None, "Look for cuts only between this many fine bins, which is approximate", ge=2
    )
    cuts: dict[str, Values] | list[Any] | None = option(
        None, "The rising inner cut points of manual bins, for all columns or by column"
    )
    closed: Literal["right", "left"] = option("right", "The end of a bin that includes its cut")

    @field_validator("method", "bins", mode="wrap")
    @classmethod
    def _blame_the_entry(cls, value: object, validate: ValidatorFunctionWrapHandler) -> object:
        """Otherwise a mapping with one bad entry is refused for not being a single value."""
        try:
            return validate(value)
        except ValidationError as error:
            raise ValueError(error.errors()[-1 if isinstance(value, dict) else 0]["msg"]) from None


def fit_bins(run: Run, options: BinningOptions, *, counted: bool = True) -> list[ColumnBins]:
    """Bins for each chosen column. Without `counted`, no scan is spent on their counts."""
    target = run.data.column(options.target) if options.target is not None else None
    columns = _chosen(run, options, target)
    sizes = by_column(run, "bins", options.bins, columns)
    manual = {
        column: _manual_cuts(column, given)
        for column, given in by_column(run, "cuts", options.cuts, columns).items()
    }
    methods = _methods(run, options, columns, manual)
    requests = [
        CutRequest(
            column,
            summary,
            bins=sizes.get(column),
            closed=options.closed,
            target=target,
            alpha=options.alpha,
            max_inconsistency=options.max_inconsistency,
            prebins=options.prebins,
        )
        for column, summary in zip(columns, summarize(run, columns), strict=True)
    ]
    cuts, counts = _find(run, requests, methods)
    fitted = [
        column_bins(run, request, methods[column], (cuts | manual).get(column, [])).model_copy(
            update={"counts": counts.get(column, [])}
        )
        for column, request in zip(columns, requests, strict=True)
    ]
    for request, bins in zip(requests, fitted, strict=True):
        _note_shortfall(run, request, bins)
    return count_bins(run, fitted, target) if counted else fitted


def column_bins(run: Run, request: CutRequest, method: str, cuts: Sequence[float]) -> ColumnBins:
    """Labelled but uncounted bins at these cuts."""
    column, summary = request.column, request.summary
    if column.is_time:  # to whole days or microseconds, on the side that moves no value
        whole = math.floor if request.closed == "right" else math.ceil
        cuts = sorted({float(whole(cut)) for cut in cuts})
    if len(cuts) >= MAX_BINS:
        raise InputError(
            f"{column.name!r} would get {len(cuts) + 1:,} bins, and the limit is {MAX_BINS:,}. "
            + ("Give fewer cuts." if method == "manual" else "Set bins.")
        )
    zoned = column.kind == "timestamp" and _is_zoned(run.data.schema.field(column.name))
    edges = [summary.low, *cuts, summary.high]
    return ColumnBins(
        column=column.name,
        kind=column.kind,
        zoned=zoned,
        method=method,
        closed=request.closed,
        cuts=list(cuts),
        low=summary.low if summary.count else None,
        high=summary.high if summary.count else None,
        labels=interval_labels(
            edges, column.kind, request.closed, zoned=zoned, exact=method == "manual"
        ),
    )


def by_column(
    run: Run, name: str, given: _Value | dict[str, _Value] | None, columns: Sequence[Column]
) -> dict[Column, _Value]:
    """An option that is given once for all columns, or by column for some."""
    if not isinstance(given, dict):
        return {} if given is None else dict.fromkeys(columns, given)
    values = {run.data.column(key): value for key, value in given.items()}
    for column in values:
        if column not in columns:
            raise InputError(f"{name} names {column.name!r}, which is not among the columns.")
    return values


def _is_zoned(field: pa.Field) -> bool:
    return field.type.tz is not None


def _chosen(run: Run, options: BinningOptions, target: Column | None) -> list[Column]:
    mappings = (options.method, options.bins, options.cuts)
    named = options.columns or [key for m in mappings if isinstance(m, dict) for key in m]
    columns = numeric_columns(run, named, times=True, but=[target])
    if target and target in columns:
        raise InputError(f"The target {target.name!r} cannot be binned too. Leave it out.")
    return columns


def _methods(
    run: Run, options: BinningOptions, columns: Sequence[Column], manual: Mapping[Column, object]
) -> dict[Column, Method]:
    """A column with cuts is manual, unless it was given another method, which is a mistake."""
    given = options.method if "method" in options.model_fields_set else None
    stated: dict[Column, Method] = by_column(run, "method", given, columns)
    default: Method = "equal_depth" if isinstance(options.method, dict) else options.method
    overrides = isinstance(options.cuts, dict) and not isinstance(given, dict)
    methods: dict[Column, Method] = {}
    for column in columns:
        method = stated.get(column, "manual" if column in manual else default)
        if column in manual and method != "manual" and not overrides:
            raise InputError(f"{column.name!r} has cuts, so its method must be manual.")
        if method == "manual" and column not in manual:
            raise InputError(f"The manual method needs cuts for {column.name!r}.")
        if method in SUPERVISED and column not in manual and options.target is None:
            raise InputError(f"The {method} method needs a target: the column of classes.")
        methods[column] = "manual" if column in manual else method
    for name in "alpha", "max_inconsistency":
        if getattr(options, name) is not None and "chimerge" not in methods.values():
            raise InputError(f"{name} applies only to the chimerge method.")
    return methods


def _manual_cuts(column: Column, given: Sequence[object]) -> list[float]:
    try:
        cuts = [as_number(cut, column.kind) for cut in given]
    except ValueError:
        wanted = "times such as 2026-01-31" if column.is_time else "finite numbers"
        raise InputError(
            f"The cuts for {column.name!r} must be {wanted}, not {given!r:.80}. "
            "Give only the inner cuts: the outer bins are open-ended."
        ) from None
    if any(a >= b for a, b in pairwise(cuts)):
        raise InputError(f"The cuts for {column.name!r} must rise, but are {given!r:.80}.")
    return cuts


def _find(
    run: Run, requests: Sequence[CutRequest], methods: Mapping[Column, Method]
) -> tuple[dict[Column, list[float]], dict[Column, list[int]]]:
    """Cuts, with one call for each method, and the counts that come with them for nothing."""
    cuts: dict[Column, list[float]] = {}
    counts: dict[Column, list[int]] = {}
    open_requests = [r for r in requests if r.summary.varies and r.bins != 1]
    for method in dict.fromkeys(methods[r.column] for r in open_requests):
        asked = [r for r in open_requests if methods[r.column] == method]
        if method == "equal_depth":
            from sqlmine.prepare.cuts.equal_depth import ranked_cuts

            for request, ranked in zip(asked, ranked_cuts(run, asked), strict=True):
                cuts[request.column] = list(ranked)
                if _doubles_are_exact(request):
                    totals = [0, *ranked.values(), request.summary.count]
                    counts[request.column] = [b - a for a, b in pairwise(totals)]
        elif method != "manual":
            found = find_cuts(run, method, asked)
            cuts.update(zip((request.column for request in asked), found, strict=True))
    return cuts, counts


def _doubles_are_exact(request: CutRequest) -> bool:
    """Integers and times are placed as they are, not as the doubles that were ranked."""
    largest = max(-request.summary.low, request.summary.high)
    return request.column.kind != "timestamp" and largest < 2**53


def _note_shortfall(run: Run, request: CutRequest, bins: ColumnBins) -> None:
    name, made = repr(bins.column), len(bins.labels)
    wanted = request.bins or (made if bins.method in SUPERVISED else DEFAULT_BINS)
    if not request.summary.count:
        run.note(f"{name} has no finite values to fit bins on.")
    elif bins.method == "manual":
        return
    elif not request.summary.varies:
        run.note(f"{name} is constant, so it has one bin.")
    elif bins.method == "natural":
        if request.bins:
            run.note(f"The natural method chooses its own number of bins: {made} for {name}.")
    elif made < wanted:
        run.note(f"{name} has {made} of the {wanted} bins asked for: its values allow no more.")
    elif made == 1 and not request.bins:
        run.note(f"{name} has one bin: no cut tells the classes apart well enough.")
