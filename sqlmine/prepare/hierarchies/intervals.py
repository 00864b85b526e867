"""Hierarchies of intervals: a way of finding cuts, applied again within each bin."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import cast

from sqlmine.core.columns import Column, Name
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run
from sqlmine.core.options import Options, option
from sqlmine.core.table import Table
from sqlmine.errors import InputError, LimitError
from sqlmine.prepare.binning import column_bins
from sqlmine.prepare.bins import MAX_BINS, ColumnBins
from sqlmine.prepare.cuts import DEFAULT_BINS, SUPERVISED, FoundMethod, find_cuts, natural
from sqlmine.prepare.cuts.equal_width import even_cuts
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.hierarchies.levels import IntervalLevel
from sqlmine.prepare.hierarchies.model import Hierarchy, hierarchy_of
from sqlmine.prepare.statistics import summarize

DEFAULT_DEPTH, MOST_DEPTH = 2, 20
BY_ARITHMETIC = ("natural", "equal_width")
"""Below the top level, these need only a bin's edges, and not the data."""
DAY = 86_400_000_000


class IntervalOptions(Options):
    depth: int | None = option(
        None, "How many levels of intervals: 2, unless min_width is given.", ge=1, le=MOST_DEPTH
    )
    min_width: float | None = option(
        None, "Make no interval narrower than this (in days, for dates and timestamps).", gt=0
    )
    bins: int | None = option(
        None,
        "How many parts each interval splits into: 5, or 2 for entropy and chimerge.",
        ge=2,
        le=MAX_BINS,
    )
    target: str | None = option(None, "The class column, which entropy and chimerge need.")
    prebins: int | None = option(
        None, "Look for cuts only between this many fine bins, which is approximate.", ge=2
    )


@dataclass
class IntervalTree:
    request: CutRequest
    method: FoundMethod
    min_width: float
    edges: list[float] = field(default_factory=list)
    """Of the lowest level so far, outer ones included."""
    levels: list[ColumnBins] = field(default_factory=list)
    """Highest first."""

    def grow(self, run: Run, cuts: Sequence[float]) -> bool:
        """Add a level with these further cuts, if they change anything."""
        inner = sorted({*self.edges[1:-1], *cuts})
        if len(inner) >= MAX_BINS:
            raise LimitError(
                f"{self.request.column.name!r} would get over {MAX_BINS:,} intervals at depth "
                f"{len(self.levels) + 1}. Lower depth or bins, or raise min_width."
            )
        bins = column_bins(run, self.request, self.method, inner)
        if self.levels and bins.cuts == self.levels[-1].cuts:
            return False
        self.levels.append(bins)
        self.edges = [self.edges[0], *bins.cuts, self.edges[-1]]
        return True

    def spaced(self, low: float, cuts: Sequence[float], high: float) -> list[float]:
        """The cuts that leave no part of an interval too narrow."""
        least, kept = self.min_width * (1 - 1e-9), [low]
        for cut in cuts:
            if min(cut - kept[-1], high - cut) >= least:
                kept.append(cut)
        return kept[1:]

    def cuts_by_arithmetic(self) -> list[float]:
        """An interval splits in full or not at all. Whole numbers split down to a width of 1."""
        is_whole = self.request.column.kind not in ("float", "decimal")
        found: list[float] = []
        for low, high in pairwise(self.edges):
            if self.method == "natural":
                cuts = natural.split(low, high) if low < high else []
            else:
                cuts = even_cuts(low, high, self.request.bins or DEFAULT_BINS)
            cuts = [cut for cut in cuts if low < cut < high]
            is_too_fine = is_whole and high - low < len(cuts) + 1
            if not is_too_fine and self.spaced(low, cuts, high) == cuts:
                found += cuts
        return found


def from_intervals(
    run: Run, methods: Mapping[Column, str], options: IntervalOptions
) -> dict[str, Hierarchy]:
    """All columns, and all bins of one depth, are fitted together."""
    columns = numeric_columns(run, [column.name for column in methods], times=True)
    target = run.data.column(options.target) if options.target is not None else None
    trees = []
    for column, summary in zip(columns, summarize(run, columns), strict=True):
        method = cast(FoundMethod, methods[column])
        if method in SUPERVISED and target in (None, column):
            raise InputError(f"The {method} method needs a target: another column, of classes.")
        bins = options.bins or (2 if method in SUPERVISED else None)
        request = CutRequest(column, summary, bins, target=target, prebins=options.prebins)
        width = (options.min_width or 0) * (DAY if column.kind == "timestamp" else 1)
        trees.append(IntervalTree(request, method, width))
    top = _find(run, [(tree.method, tree.request) for tree in trees])
    for tree, cuts in zip(trees, top, strict=True):
        low, high = tree.request.summary.low, tree.request.summary.high
        if tree.method == "natural":
            low, *_, high = natural.outer_edges(low, cuts, high)
        tree.edges = [low, high]
        tree.grow(run, tree.spaced(low, cuts, high))
    growing = [tree for tree in trees if tree.levels[0].cuts]
    for _ in range(1, options.depth or (MOST_DEPTH if options.min_width else DEFAULT_DEPTH)):
        simple = [tree for tree in growing if tree.method in BY_ARITHMETIC]
        others = [tree for tree in growing if tree.method not in BY_ARITHMETIC]
        found = [tree.cuts_by_arithmetic() for tree in simple] + _within_bins(run, others, target)
        growing = [t for t, cuts in zip(simple + others, found, strict=True) if t.grow(run, cuts)]
    return {tree.request.column.name: finished_hierarchy(run, tree, options) for tree in trees}


def _find(run: Run, asked: Sequence[tuple[FoundMethod, CutRequest]]) -> list[list[float]]:
    cuts: dict[Column, list[float]] = {}
    for method in dict.fromkeys(method for method, _ in asked):
        requests = [r for its, r in asked if its == method and r.summary.varies]
        found = find_cuts(run, method, requests)
        cuts.update(zip((request.column for request in requests), found, strict=True))
    return [cuts.get(request.column, []) for _, request in asked]


def _within_bins(
    run: Run, trees: Sequence[IntervalTree], target: Column | None
) -> list[list[float]]:
    """Each bin becomes a column of its own, as every method can fit many columns at once."""
    parts = [
        (place, number, Name(f"{tree.request.column.name} in {label}"))
        for place, tree in enumerate(trees)
        for number, label in enumerate(tree.levels[-1].labels)
        if tree.edges[number + 1] - tree.edges[number] >= 2 * tree.min_width
    ]
    found: list[list[float]] = [[] for _ in trees]
    if not parts:
        return found
    relation = run.query(
        "prepare/hierarchies/within_bins",
        relation=run.data.relation,
        target=target,
        columns=[(tree.request.column, tree.levels[-1].index_sql(run)) for tree in trees],
        parts=parts,
    )
    inner = copy(run)  # shares the run's notes, steps and scratch tables
    inner.data = Table(run.data.warehouse, relation)
    columns = inner.data.columns[-len(parts) :]
    asked = [
        (trees[place].method, replace(trees[place].request, column=column, summary=summary))
        for (place, _, _), column, summary in zip(
            parts, columns, summarize(inner, columns), strict=True
        )
    ]
    for (place, number, _), cuts in zip(parts, _find(inner, asked), strict=True):
        low, high = trees[place].edges[number : number + 2]
        found[place] += trees[place].spaced(low, cuts, high)
    return found


def finished_hierarchy(run: Run, tree: IntervalTree, options: IntervalOptions) -> Hierarchy:
    column = tree.request.column
    if len(tree.levels) < (options.depth or 0):
        run.note(f"The intervals of {column.name!r} split only to depth {len(tree.levels)}.")
    levels = [IntervalLevel(name=f"depth_{i}", bins=bins) for i, bins in enumerate(tree.levels, 1)]
    return hierarchy_of(run, column, levels[::-1])
