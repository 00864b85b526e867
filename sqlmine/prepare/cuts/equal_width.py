"""Bins of equal width between the lowest and the highest value."""

from collections.abc import Sequence
from fractions import Fraction

from sqlmine.core.operation import Run
from sqlmine.prepare.cuts import DEFAULT_BINS
from sqlmine.prepare.cuts.request import CutRequest


def equal_width(run: Run, requests: Sequence[CutRequest]) -> list[list[float]]:
    return [even_cuts(r.summary.low, r.summary.high, r.bins or DEFAULT_BINS) for r in requests]


def even_cuts(low: float, high: float, bins: int) -> list[float]:
    """Works on the bounds as they are written, so that three tenths of 1 is 0.3 and no more."""
    start, end = Fraction(repr(low)), Fraction(repr(high))
    return sorted({float(start + (end - start) * i / bins) for i in range(1, bins)})
