"""Counts the values in fitted bins, for all columns in one scan."""

from collections.abc import Sequence
from itertools import accumulate

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.prepare.bins import ColumnBins

MAX_CLASSES = 100


def count_bins(
    run: Run, fitted: Sequence[ColumnBins], target: Column | None = None
) -> list[ColumnBins]:
    """The same bins with their counts and, given a target, their class counts."""
    pending = [bins for bins in fitted if target or not bins.counts]
    if not pending:
        return list(fitted)
    starts = [0, *accumulate(len(bins.labels) for bins in pending)]
    columns = [
        {"column": source, "bins": bins.thresholds(source.kind), "slots": range(start, end)}
        for bins, start, end in zip(pending, starts, starts[1:], strict=False)
        for source in [bins.source(run)]
    ]
    totals = [0] * starts[-1]
    by_class: dict[str, list[int]] = {}
    for row in run.rows(
        "prepare/bins/counts", relation=run.data.relation, columns=columns, target=target
    ):
        totals[row["slot"]] += row["n"]
        if target and row["class_name"] is not None:
            by_class.setdefault(row["class_name"], [0] * len(totals))[row["slot"]] += row["n"]
    counted = {
        bins.column: bins.model_copy(
            update={
                "counts": totals[start:end],
                "class_counts": {name: counts[start:end] for name, counts in by_class.items()},
            }
        )
        for bins, start, end in zip(pending, starts, starts[1:], strict=False)
    }
    return [counted.get(bins.column, bins) for bins in fitted]
