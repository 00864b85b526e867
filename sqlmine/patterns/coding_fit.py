"""Chooses the bins, ranges and pools of an `ItemCoding`."""

from itertools import combinations

from sqlmine.core.columns import Column
from sqlmine.core.model import schema_of
from sqlmine.core.operation import Run
from sqlmine.errors import InputError
from sqlmine.patterns.coding import ItemCoding, Pool, Span, value_text
from sqlmine.patterns.options import LayoutOptions
from sqlmine.prepare.bins import ColumnBins

MOST_RANGED_BINS = 40


def fit_coding(
    run: Run,
    options: LayoutOptions,
    sizes: dict[Column, int | None],
    categories: list[Column],
    weight: Column | None,
) -> ItemCoding:
    """The run's data has a row for each case. `sizes` has the columns to bin."""
    bins = _bins(run, sizes) if sizes else []
    ranged = bins if options.max_range_support else []
    pooled = categories if options.pool_under else []
    for fitted in ranged:
        if len(fitted.labels) > MOST_RANGED_BINS:
            raise InputError(
                f"Ranges take at most {MOST_RANGED_BINS} bins to a column, but {fitted.column!r} "
                f"has {len(fitted.labels)}. Lower bins."
            )
    cells = [*(b.label_sql(run) for b in ranged), *(value_text(run, c) for c in pooled)]
    counted: list[dict[str | None, dict[str, int]]] = [{} for _ in cells]
    if cells:
        for row in run.rows(
            "patterns/attributes/value_counts",
            source=run.data.relation,
            cells=cells,
            pooled=range(len(ranged), len(cells)),
            share=options.pool_under,
            weight=weight,
        ):
            counted[row["cell"]][row["value"]] = row

    ranges, pools = {}, {}
    for fitted, rows in zip(ranged, counted, strict=False):
        counts = [rows[label]["count"] if label in rows else 0 for label in fitted.labels]
        total = max((row["total"] for row in rows.values()), default=0)
        if spans := _ranges(counts, total, options.max_range_support or 0):
            ranges[fitted.column] = spans
    for column, rows in zip(pooled, counted[len(ranged) :], strict=True):
        if None in rows and (rare := rows[None]["merged"]) > 1:
            other = "(other)"
            while other in rows:
                other = f"({other})"
            pools[column.name] = Pool(kept=sorted(v for v in rows if v is not None), other=other)
            run.note(f"{rare:,} rare values of {column.name!r} were pooled as {other}.")
    return ItemCoding(fitted_on=schema_of(run.data), bins=bins, ranges=ranges, pools=pools)


def _bins(run: Run, sizes: dict[Column, int | None]) -> list[ColumnBins]:
    from sqlmine.prepare.binning import BinningOptions, fit_bins

    asked = {
        "columns": [column.name for column in sizes],
        "bins": {column.name: size for column, size in sizes.items() if size},
    }
    bins = fit_bins(run, BinningOptions.parse(asked), counted=False)
    made = ", ".join(f"{fitted.column!r} ({len(fitted.labels)})" for fitted in bins)
    run.note(f"Cut into bins of equal depth: {made}. Set bins, or bins=0 to keep the values.")
    return bins


def _ranges(counts: list[int], total: int, most: float) -> list[Span]:
    """An empty end bin adds nothing to a range, and a range of every value says nothing."""
    filled = [i for i, count in enumerate(counts) if count]
    return [
        (low, high)
        for low, high in combinations(filled, 2)
        if (count := sum(counts[low : high + 1])) < sum(counts) and count / total <= most
    ]
