"""The 3-4-5 rule: three, four or five intervals with round edges."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from sqlmine.core.operation import Run
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.labels import rounded
from sqlmine.prepare.quantiles import quantiles

PARTS = {1: 5, 2: 4, 3: 3, 4: 4, 5: 5, 6: 3, 8: 4, 9: 3, 10: 5}
"""How many equal parts a range of so many steps gets. Seven steps split 2-3-2."""


def natural(run: Run, requests: Sequence[CutRequest]) -> list[list[float]]:
    columns, summaries = [r.column for r in requests], [r.summary for r in requests]
    percentiles = quantiles(run, columns, summaries, [0.05, 0.95])
    return [
        top_edges(summary.low, fifth, ninety_fifth, summary.high)[1:-1]
        for summary, (fifth, ninety_fifth) in zip(summaries, percentiles, strict=True)
    ]


def top_edges(low: float, fifth: float, ninety_fifth: float, high: float) -> list[float]:
    """The top level's edges, outer ones included. Only the middle 90% sets the scale."""
    for start, end in (fifth, ninety_fifth), (low, high):
        if start < end and (cuts := [edge for edge in split(start, end) if low < edge < high]):
            return outer_edges(low, cuts, high)
    return [low, high]


def outer_edges(low: float, cuts: Sequence[float], high: float) -> list[float]:
    """The cuts, between two round edges that just take in the lowest and highest values."""
    if not cuts:
        return [low, high]
    return [_reaching(cuts[0], low), *cuts, _reaching(cuts[-1], high)]


def split(low: float, high: float) -> list[float]:
    """One step of the rule: the edges of a range's parts, outer ones included.

    The ends are first rounded outward, at the leading digit of the range's width.
    """
    ends = Decimal(repr(low)), Decimal(repr(high))
    place, steps = (ends[1] - ends[0]).adjusted() - 1, 11
    while steps > 10:
        place += 1
        start, end = rounded(ends[0], place, ROUND_FLOOR), rounded(ends[1], place, ROUND_CEILING)
        steps = int((end - start).scaleb(-place))
    marks, whole = ([0, 2, 5, 7], 7) if steps == 7 else (range(PARTS[steps] + 1), PARTS[steps])
    return sorted({float(start + (end - start) * mark / whole) for mark in marks})


def _reaching(edge: float, value: float) -> float:
    start = Decimal(repr(edge))
    width = Decimal(repr(value)) - start
    return float(start + rounded(abs(width), width.adjusted(), ROUND_CEILING).copy_sign(width))
