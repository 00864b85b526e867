"""Counts the finite values in fitted bins, for all columns in one scan."""

from collections.abc import Sequence
from itertools import islice, pairwise

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.errors import InputError
from sqlmine.prepare.bins import ColumnBins

MAX_CLASSES = 1000
FEW_BINS = 20
"""Up to this many, comparing every value with every cut beats searching for its bin."""


def count_bins(
    run: Run, fitted: Sequence[ColumnBins], target: Column | None = None
) -> list[ColumnBins]:
    """The same bins with their counts and, given a target, their class counts."""
    pending = [bins for bins in fitted if target or not bins.counts]
    if not pending:
        return list(fitted)
    if target or max(len(bins.labels) for bins in pending) > FEW_BINS:
        counted = _by_grouping(run, pending, target)
    else:
        counted = _by_comparing(run, pending)
    by_name = {bins.column: bins for bins in counted}
    return [by_name.get(bins.column, bins) for bins in fitted]


def _described(run: Run, bins: ColumnBins) -> dict[str, object]:
    source = bins.source(run)
    return {"column": source, "bins": bins.thresholds(source.kind)}


def _by_comparing(run: Run, fitted: Sequence[ColumnBins]) -> list[ColumnBins]:
    columns = [_described(run, bins) for bins in fitted]
    found = run.row("prepare/bins/running_counts", relation=run.data.relation, columns=columns)
    totals = (int(total or 0) for total in found["totals"])
    return [
        bins.model_copy(
            update={"counts": [b - a for a, b in pairwise(islice(totals, len(bins.labels) + 1))]}
        )
        for bins in fitted
    ]


def _by_grouping(run: Run, fitted: Sequence[ColumnBins], target: Column | None) -> list[ColumnBins]:
    columns, spans, size = [], [], 0
    for bins in fitted:
        start, size = size, size + len(bins.labels)
        spans.append(slice(start, size))
        columns.append(_described(run, bins) | {"slots": range(start, size)})
    found = run.rows(
        "prepare/bins/counts",
        relation=run.data.relation,
        columns=columns,
        target=target,
        most_rows=size * (MAX_CLASSES + 2),  # enough to show that there are too many classes
    )
    totals = [0] * size
    by_class: dict[str, list[int]] = {}
    for row in found:
        totals[row["slot"]] += row["n"]
        if target and (name := row["class_name"]) is not None:
            if name not in by_class:
                if len(by_class) == MAX_CLASSES:
                    raise InputError(
                        f"The target {target.name!r} has over {MAX_CLASSES:,} classes. "
                        "Discretize it first."
                    )
                by_class[name] = [0] * size
            by_class[name][row["slot"]] += row["n"]
    return [
        bins.model_copy(
            update={
                "counts": totals[span],
                "class_counts": {name: counts[span] for name, counts in by_class.items()},
            }
        )
        for bins, span in zip(fitted, spans, strict=True)
    ]
