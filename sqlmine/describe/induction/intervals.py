"""The automatic 3-4-5 hierarchies of many columns, usually from one scan.

The rule rounds two percentiles, so it is enough to know them to within a bucket of a histogram,
if both ends of the bucket round alike. Where they do not, the histogram zooms in.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import accumulate

from sqlmine.core.columns import Column, Name
from sqlmine.core.operation import Run
from sqlmine.core.table import Table
from sqlmine.engines.base import Hints
from sqlmine.prepare.cuts import natural
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.hierarchies.intervals import IntervalOptions, IntervalTree, finished_hierarchy
from sqlmine.prepare.hierarchies.model import Hierarchy
from sqlmine.prepare.statistics import Summary, summarize

BUCKETS = 2**13
MOST_ZOOMS = 8

Bracket = tuple[float, float]


@dataclass(frozen=True)
class _Span:
    column: Column
    low: float
    high: float
    scale: float

    @classmethod
    def of(cls, column: Column, low: float, high: float) -> "_Span":
        # The second limit keeps the products' rounding errors far below a bucket.
        half_width = max(high / 2 - low / 2, max(-low, high) * 1e-11, 1e-300)
        return cls(column, low, high, (BUCKETS / 2 - 2) / half_width)


@dataclass
class _Knowledge:
    """What the histograms so far tell about one column."""

    summary: Summary = field(default_factory=lambda: Summary(0, 0.0, 0.0))
    brackets: dict[int, Bracket] = field(default_factory=dict)
    """The least and the most that the value at each rank can be."""

    def learn(self, buckets: Sequence[tuple[float, float, int]]) -> None:
        """Each bucket is its lowest value, its highest and its count."""
        if not buckets:
            return
        lows, highs, counts = zip(*sorted(buckets), strict=True)
        through = list(accumulate(counts))
        self.summary = Summary(through[-1], lows[0], highs[-1])
        for place in self._places():
            for rank in math.floor(place), math.ceil(place):
                bucket = bisect_left(through, rank)
                low, high = self.brackets.get(rank, (-math.inf, math.inf))
                self.brackets[rank] = max(low, lows[bucket]), min(high, highs[bucket])

    def is_settled(self) -> bool:
        """Whether the percentiles round alike, however near or far apart they are."""
        if not self.summary.varies:
            return True
        near, far = self._middle(widest=False), self._middle(widest=True)
        return near[0] < near[1] and natural.split(*near) == natural.split(*far)

    def cuts(self) -> list[float]:
        if not self.summary.varies:
            return []
        fifth, last = self._middle(widest=True)
        return natural.top_edges(self.summary.low, fifth, last, self.summary.high)[1:-1]

    def _middle(self, *, widest: bool) -> Bracket:
        first, second = self._places()
        return self._percentile(first, not widest), self._percentile(second, widest)

    def _places(self) -> list[float]:
        return [1 + fraction * (self.summary.count - 1) for fraction in (0.05, 0.95)]

    def _percentile(self, place: float, most: bool) -> float:
        below, above = (self.brackets[rank(place)][most] for rank in (math.floor, math.ceil))
        share, step = place % 1, above - below
        return below + step * share if math.isfinite(step) else below * (1 - share) + above * share


def natural_hierarchies(
    run: Run, columns: Sequence[Column], first_rows: Table, weight: Name | None
) -> dict[str, Hierarchy]:
    """The same intervals as `automatic` gives. The first rows suggest where to put the buckets."""
    if not columns:
        return {}
    glance = copy(run)
    glance.data = first_rows
    guesses = zip(columns, summarize(glance, columns), strict=True)
    spans = [_Span.of(column, guess.low, guess.high) for column, guess in guesses]
    known = {column: _Knowledge() for column in columns}
    for _ in range(MOST_ZOOMS):
        found = run.fetch(
            "describe/induction/histogram",
            Hints(dense_keys=BUCKETS),
            relation=run.data.relation,
            spans=spans,
            buckets=BUCKETS,
            weight=weight,
        )
        buckets: list[list[tuple[float, float, int]]] = [[] for _ in spans]
        for number, low, high, count in zip(*found.to_pydict().values(), strict=True):
            buckets[number].append((low, high, count))
        for span, own in zip(spans, buckets, strict=True):
            known[span.column].learn(own)
        spans = [
            _Span.of(column, low, high)
            for column, its in known.items()
            if not its.is_settled()
            for low, high in sorted(set(its.brackets.values()))
            if low < high
        ]
        if not spans:
            break
    return {column.name: _hierarchy(run, column, its) for column, its in known.items()}


def _hierarchy(run: Run, column: Column, known: _Knowledge) -> Hierarchy:
    cuts = known.cuts()
    tree = IntervalTree(CutRequest(column, known.summary), "natural", 0)
    low, *_, high = natural.outer_edges(known.summary.low, cuts, known.summary.high)
    tree.edges = [low, high]
    tree.grow(run, cuts)
    if cuts:
        tree.grow(run, tree.cuts_by_arithmetic())
    return finished_hierarchy(run, tree, IntervalOptions())
