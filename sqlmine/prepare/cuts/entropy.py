"""Entropy-based cuts, with the stopping rule of Fayyad and Irani (1993)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.prepare.cuts.midpoints import cut_between
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.cuts.value_counts import ValueCounts

MAX_BINS = 1_000
_TOLERANCE = 1e-12
"""Entropies this close, in nats a row, are equal but for rounding."""


@dataclass(frozen=True)
class _Interval:
    """Its ends are running counts: the column's rows of each class that lie below them."""

    slot: int
    start: tuple[int, ...]
    end: tuple[int, ...]

    @property
    def tallies(self) -> list[int]:
        """The rows of each class that occurs."""
        return [b - a for a, b in zip(self.start, self.end, strict=True) if b > a]

    @property
    def rows(self) -> int:
        return sum(self.tallies)

    @property
    def entropy(self) -> float:
        rows = self.rows
        return math.fsum(n * math.log(rows / n) for n in self.tallies) / rows


@dataclass(frozen=True)
class _Split:
    cut: float
    whole: _Interval
    parts: tuple[_Interval, _Interval]
    gain: float
    """The fall in entropy, summed over the rows."""

    def repays_its_description(self) -> bool:
        cost = math.log(self.whole.rows - 1) + math.log(3 ** len(self.whole.tallies) - 2)
        cost -= len(self.whole.tallies) * self.whole.entropy
        return self.gain > cost + sum(len(part.tallies) * part.entropy for part in self.parts)


def entropy(run: Run, requests: Sequence[CutRequest]) -> list[list[float]]:
    """Split where the entropy of the target's classes falls most, and then split the parts.

    Without `bins`, an interval is split only if the gain passes Fayyad and Irani's minimum
    description length (MDL) test, so a column that says nothing of the target stays in one bin.
    With `bins`, the split that gains most over all rows is made next, until there are that many
    bins or each holds one class or one value. Of equally good cuts, the lowest wins.

    Cuts lie midway between neighbouring values, and are exact for any number of distinct values.
    `prebins` seeks them only between that many equal-depth bins, which is approximate. Rows without
    a target are left out. The limits are 100 classes and 1,000 bins.
    """
    for request in requests:
        _refuse_too_many(request.bins or 0, request)
    counts = ValueCounts(run, requests, "entropy", supervised=True)
    classes = counts.classes
    running = run.store("prepare/cuts/running_counts", cells=counts.cells(), classes=classes)
    del counts  # frees its table
    intervals = [
        _Interval(row["slot"], (0,) * classes, _running_counts(row, classes))
        for row in run.rows("prepare/cuts/class_totals", running=running)
    ]
    cuts: list[list[float]] = [[] for _ in requests]
    waiting: list[list[_Split]] = [[] for _ in requests]
    while intervals:
        run.progress(f"{sum(map(len, cuts))} cuts")
        for split in _best_splits(run, running, intervals, requests):
            waiting[split.whole.slot].append(split)
        intervals = []
        for request, found, splits in zip(requests, cuts, waiting, strict=True):
            for split in _take(splits, request, bins=len(found) + 1):
                found.append(split.cut)
                if len(found) + 1 != request.bins:
                    intervals.extend(split.parts)
            _refuse_too_many(len(found) + 1, request)
    return [sorted(found) for found in cuts]


def _take(splits: list[_Split], request: CutRequest, bins: int) -> list[_Split]:
    """Removes and returns the splits to make now, in a column that has `bins` so far."""
    if request.bins is None:
        taken = [split for split in splits if split.repays_its_description()]
        splits.clear()
        return taken
    if not splits or bins >= request.bins:
        return []
    enough = max(split.gain for split in splits) - _TOLERANCE * request.summary.count
    best = min((split for split in splits if split.gain >= enough), key=lambda split: split.cut)
    splits.remove(best)
    return [best]


def _best_splits(
    run: Run, running: Relation, intervals: list[_Interval], requests: Sequence[CutRequest]
) -> list[_Split]:
    """The best split of each interval that has several classes and several values."""
    mixed = [interval for interval in intervals if len(interval.tallies) > 1]
    if not mixed:
        return []
    classes = len(mixed[0].start)
    described = [
        {"id": i, "slot": each.slot, "n_from": sum(each.start), "n_to": sum(each.end)}
        | {f"from{k}": n for k, n in enumerate(each.start)}
        | {f"to{k}": n for k, n in enumerate(each.end)}
        for i, each in enumerate(mixed)
    ]
    splits = []
    for row in run.rows(
        "prepare/cuts/best_splits",
        running=running,
        intervals=run.upload(pa.Table.from_pylist(described)),
        slots=sorted({interval.slot for interval in mixed}),
        classes=classes,
        tolerance=_TOLERANCE,
    ):
        whole, middle = mixed[row["id"]], _running_counts(row, classes)
        parts = _Interval(whole.slot, whole.start, middle), _Interval(whole.slot, middle, whole.end)
        gain = whole.rows * whole.entropy - sum(part.rows * part.entropy for part in parts)
        cut = cut_between(row["high"], row["next_low"], requests[whole.slot])
        splits.append(_Split(cut, whole, parts, gain))
    return splits


def _running_counts(row: dict[str, Any], classes: int) -> tuple[int, ...]:
    return tuple(row[f"k{k}"] for k in range(classes))


def _refuse_too_many(bins: int, request: CutRequest) -> None:
    if bins > MAX_BINS:
        raise LimitError(
            f"The method entropy would make more than {MAX_BINS:,} bins of "
            f"{request.column.name!r}. Set bins to at most {MAX_BINS:,}."
        )
