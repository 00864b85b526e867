"""Exact order statistics without sorting the data: a histogram shows which few values matter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.engines.base import Hints
from sqlmine.prepare.statistics import Summary

BUCKETS = 2**14
MOST_VALUES_TO_SORT = 200_000
"""In each column. Past this, a histogram is cheaper."""
MOST_HISTOGRAMS = 4


class Ranked(NamedTuple):
    """A value, how many values are under it and up to it, and its nearest other values."""

    value: float
    below: int
    through: int
    previous: float | None
    following: float | None


@dataclass(frozen=True)
class _Span:
    """The range that a column's histogram covers."""

    col: int
    column: Column
    low: float
    high: float
    scale: float
    zoomed: bool

    @classmethod
    def of(cls, col: int, column: Column, low: float, high: float, zoomed: bool = False) -> Self:
        # The second limit keeps the products' rounding errors far below a bucket.
        half_width = max(high / 2 - low / 2, max(-low, high) * 1e-10, 1e-300)
        return cls(col, column, low, high, (BUCKETS / 2 - 1) / half_width, zoomed)

    def narrowed(self, first: int, last: int) -> "_Span":
        low, high = ((self.low * self.scale + edge) / self.scale for edge in (first - 1, last + 1))
        return _Span.of(self.col, self.column, max(low, self.low), min(high, self.high), True)


def order_statistics(
    run: Run, columns: Sequence[Column], summaries: Sequence[Summary], ranks: list[list[int]]
) -> list[list[Ranked]]:
    """Each column's finite values at its ranks, which count from 1."""
    wanted = sorted({(col, rank) for col, own in enumerate(ranks) for rank in own})
    if not wanted:
        return [[] for _ in ranks]
    table = run.integers(col=[col for col, _ in wanted], rank=[rank for _, rank in wanted])
    if max(summary.count for summary in summaries) <= MOST_VALUES_TO_SORT:
        candidates = run.query(
            "prepare/quantiles/all_values", relation=run.data.relation, columns=columns
        )
    else:
        spans = [
            _Span.of(col, columns[col], summary.low, summary.high)
            for col, summary in enumerate(summaries)
            if ranks[col]
        ]
        candidates = _values_near(run, spans, table)
    found = {
        (row.pop("col"), row.pop("rank")): Ranked(**row)
        for row in run.rows("prepare/quantiles/ranked", candidates=candidates, ranks=table)
    }
    return [[found[col, rank] for rank in own] for col, own in enumerate(ranks)]


def quantiles(
    run: Run,
    columns: Sequence[Column],
    summaries: Sequence[Summary],
    fractions: Sequence[float],
) -> list[list[float]]:
    """Linearly interpolated. A column with no finite value gets none."""
    places = [[1 + f * (s.count - 1) for f in fractions if s.count] for s in summaries]
    found = order_statistics(run, columns, summaries, [[int(p) for p in own] for own in places])
    return [list(map(_interpolated, *own)) for own in zip(places, found, strict=True)]


def _interpolated(place: float, at: Ranked) -> float:
    if place <= at.through or at.following is None:
        return at.value
    share = place - math.floor(place)
    step = at.following - at.value
    return (
        at.value + step * share
        if math.isfinite(step)
        else at.value * (1 - share) + at.following * share
    )


def _values_near(run: Run, spans: list[_Span], ranks: Relation) -> Relation:
    """Where an outlier crowds the ranks into a few buckets, the histogram zooms in on those."""
    parts = []
    for rounds_left in reversed(range(MOST_HISTOGRAMS)):
        common = {"relation": run.data.relation, "buckets": BUCKETS}
        histogram = run.store(
            "prepare/quantiles/histogram", Hints(dense_keys=BUCKETS), spans=spans, **common
        )
        located = run.store("prepare/quantiles/locate", histogram=histogram, ranks=ranks)
        zoom = {
            row["col"]: (row["first"], row["last"])
            for row in run.rows("prepare/quantiles/extent", located=located)
            if rounds_left
            and row["crowded"] > MOST_VALUES_TO_SORT
            and row["last"] - row["first"] < BUCKETS / 16
        }
        if settled := [span for span in spans if span.col not in zoom]:
            parts.append(
                run.query(
                    "prepare/quantiles/located_values", spans=settled, located=located, **common
                )
            )
        spans = [span.narrowed(*zoom[span.col]) for span in spans if span.col in zoom]
        if not spans:
            break
    return run.union(parts)
