"""One-dimensional k-means, with no random start."""

from collections.abc import Generator, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.prepare.cuts import DEFAULT_BINS
from sqlmine.prepare.cuts.least_squares import best_runs
from sqlmine.prepare.cuts.midpoints import cut_between
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.cuts.value_counts import Span, ValueCounts

MAX_OPTIMAL_VALUES = 5_000
MAX_BINS = 1_000
_STARTING_CELLS = 1_000
_PARTS = 128
_STEPS = 2**53


class _Cell(NamedTuple):
    """A range of values, from the least that occurs to the greatest."""

    low: float
    high: float
    n: int
    mean: float


_Division = dict[_Cell, int]
"""Cells to divide, and into how many parts."""
_Search = Generator[_Division, list[_Cell], list[float]]
"""Asks for cells to be divided, is sent their parts, and ends with the cuts."""


def kmeans(run: Run, requests: Sequence[CutRequest]) -> list[list[float]]:
    """The `bins` clusters (default 5, at most 1,000) of least squared distance to their means.

    With up to 5,000 distinct values they are the optimum, found by dynamic programming. With more,
    Lloyd's iterations start from the optimum over about 1,000 narrow ranges of values, and run
    over all rows until every value is nearest to its own cluster's mean. That is a local optimum,
    and a note says so. Nothing is random or sampled, and `prebins` is not used.

    Cuts lie midway between the last value of one cluster and the first of the next.
    """
    if any((request.bins or 0) > MAX_BINS for request in requests):
        raise LimitError(f"The method kmeans makes at most {MAX_BINS:,} bins. Lower bins.")
    counts = ValueCounts(run, requests, "kmeans")
    few = [slot for slot, size in enumerate(counts.sizes) if size <= MAX_OPTIMAL_VALUES]
    values = run.query("prepare/cuts/cells", counts=counts.relation, classes=0, coarse=[])
    cuts = {}
    for slot, cells in zip(few, counts.fetch(values, few), strict=True):
        starts = best_runs(cells.low, cells.n, requests[slot].bins or DEFAULT_BINS)
        cuts[slot] = cells.cuts(starts, requests[slot])
    searches = {slot: _search(each) for slot, each in enumerate(requests) if slot not in cuts}
    for slot in searches:
        run.note(
            f"The column {requests[slot].column.name!r} has more than {MAX_OPTIMAL_VALUES:,} "
            "distinct values, so its k-means bins are a local optimum, from Lloyd's iterations."
        )
    asked = {slot: next(search) for slot, search in searches.items()}
    while asked:
        for slot, parts in _divide(run, counts.relation, asked).items():
            try:
                asked[slot] = searches[slot].send(parts)
            except StopIteration as finished:
                cuts[slot] = finished.value
                del asked[slot]
    return [cuts[slot] for slot in range(len(requests))]


def _search(request: CutRequest) -> _Search:
    """Only cells that a boundary crosses need dividing: the others move between clusters whole."""
    summary = request.summary
    cells = yield {_Cell(summary.low, summary.high, summary.count, 0.0): _STARTING_CELLS}
    while len(cells) < _STARTING_CELLS:
        loosest = sorted(cells, key=lambda cell: (cell.low - cell.high) * cell.n**0.5)[:64]
        division = {cell: 16 for cell in loosest if cell.low < cell.high}
        cells = _replace(cells, division, (yield division))
    _, _, weights, means = np.array(cells).T
    starts = best_runs(means, weights, request.bins or DEFAULT_BINS)
    while True:
        starts, boundaries = _lloyd(cells, starts)
        crossed = [
            i
            for start, boundary in zip(starts, boundaries, strict=True)
            for i in (start - 1, start)
            if cells[i].low <= boundary < cells[i].high
        ]
        if not crossed:
            return [cut_between(cells[i - 1].high, cells[i].low, request) for i in starts]
        # A boundary will drift, so dividing the neighbours too saves statements.
        nearby = [cell for i in crossed for cell in cells[max(i - 2, 0) : i + 3]]
        division = {cell: _PARTS for cell in nearby if cell.low < cell.high}
        firsts = [cells[i].low for i in starts]
        cells = _replace(cells, division, (yield division))
        starts = np.searchsorted([cell.low for cell in cells], firsts).tolist()


def _replace(cells: list[_Cell], divided: _Division, parts: list[_Cell]) -> list[_Cell]:
    return sorted([cell for cell in cells if cell not in divided] + parts)


def _lloyd(cells: list[_Cell], starts: list[int]) -> tuple[list[int], list[float]]:
    """Move whole cells until none moves. Gives each later cluster's first cell and lower bound."""
    _, _, weights, means = np.array(cells).T
    seen = set()
    while True:
        edges = [0, *starts]
        lengths = np.diff([*edges, len(cells)])
        shares = weights / np.repeat(np.add.reduceat(weights, edges), lengths)
        centres = np.add.reduceat(means * shares, edges)
        boundaries = centres[:-1] / 2 + centres[1:] / 2
        if tuple(starts) in seen:
            return starts, boundaries.tolist()
        seen.add(tuple(starts))
        moved = np.searchsorted(means, boundaries, side="right").tolist()
        if len({0, *moved, len(cells)}) == len(moved) + 2:  # no step may empty a cluster
            starts = moved


def _divide(run: Run, counts: Relation, asked: dict[int, _Division]) -> dict[int, list[_Cell]]:
    """The parts of all those cells, rising, by one statement."""
    wholes = [(slot, cell, Span.of(cell.low, cell.high)) for slot in asked for cell in asked[slot]]
    ranges = [
        {"id": i, "slot": slot, "low": cell.low, "high": cell.high, "parts": asked[slot][cell]}
        | asdict(span)
        for i, (slot, cell, span) in enumerate(wholes)
    ]
    parts: dict[int, list[_Cell]] = {slot: [] for slot in asked}
    for row in run.rows(
        "prepare/cuts/split_cells",
        counts=counts,
        ranges=run.upload(pa.Table.from_pylist(ranges)),
        slots=list(asked),
        steps=_STEPS,
    ):
        slot, _, span = wholes[row["id"]]
        share = int(row["total_steps"]) / (row["n"] * _STEPS)
        mean = min(max((span.start + share * span.width) / span.shrink, row["low"]), row["high"])
        parts[slot].append(_Cell(row["low"], row["high"], row["n"], mean))
    return {slot: sorted(found) for slot, found in parts.items()}
