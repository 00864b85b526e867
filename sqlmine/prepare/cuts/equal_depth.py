"""Bins of equal counts, as nearly as keeping equal values together allows."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from sqlmine.core.operation import Run
from sqlmine.prepare.cuts import DEFAULT_BINS
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.labels import SHORT_DIGITS, rounded
from sqlmine.prepare.quantiles import Ranked, order_statistics


def equal_depth(run: Run, requests: Sequence[CutRequest]) -> list[list[float]]:
    return [list(cuts) for cuts in ranked_cuts(run, requests)]


def ranked_cuts(run: Run, requests: Sequence[CutRequest]) -> list[dict[float, int]]:
    """Each request's rising cuts, with the number of values in the bins before each."""
    found = order_statistics(
        run,
        [request.column for request in requests],
        [request.summary for request in requests],
        [[-(-share // _bins(r)) for share in _shares(r)] for r in requests],
    )
    return [_cuts(request, ranked) for request, ranked in zip(requests, found, strict=True)]


def _bins(request: CutRequest) -> int:
    return request.bins or DEFAULT_BINS


def _shares(request: CutRequest) -> list[int]:
    """The ideal number of values before each cut, times the number of bins to keep it whole."""
    return [request.summary.count * i for i in range(1, _bins(request))]


def _cuts(request: CutRequest, found: Sequence[Ranked]) -> dict[float, int]:
    """Cuts on whichever side of a run of equal values is nearer to the ideal."""
    cuts, bins = {}, _bins(request)
    for share, at in zip(_shares(request), found, strict=True):
        nearer_below = share - at.below * bins < at.through * bins - share
        if at.previous is not None and (nearer_below or at.following is None):
            cuts[_between(at.previous, at.value, request)] = at.below
        elif at.following is not None:
            cuts[_between(at.value, at.following, request)] = at.through
    return dict(sorted(cuts.items()))


def _between(lower: float, upper: float, request: CutRequest) -> float:
    """The value at the closed end of the gap or, if that is long, a shorter one within the gap."""
    right = request.closed == "right"
    end = lower if right else upper
    if request.column.kind in ("float", "decimal"):
        exact = Decimal(repr(end))
        for digits in range(SHORT_DIGITS, 17):
            place = exact.adjusted() + 1 - digits
            cut = float(rounded(exact, place, ROUND_CEILING if right else ROUND_FLOOR))
            if cut == end or lower < cut < upper:
                return cut
    return end
