"""MaxDiff buckets: cuts in the widest gaps."""

from collections.abc import Sequence

from sqlmine.core.operation import Run
from sqlmine.prepare.cuts import DEFAULT_BINS
from sqlmine.prepare.cuts.midpoints import cut_between
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.cuts.value_counts import ValueCounts


def maxdiff(run: Run, requests: Sequence[CutRequest]) -> list[list[float]]:
    """Cuts in the middle of the `bins` - 1 widest gaps between adjacent values (default 5 bins).

    Gaps that agree to about nine digits tie, and the lower one wins. It is exact for any number of
    distinct values, and does not use `prebins`.
    """
    wanted = [(request.bins or DEFAULT_BINS) - 1 for request in requests]
    counts = ValueCounts(run, requests, "maxdiff")
    cuts: list[list[float]] = [[] for _ in requests]
    for gap in run.rows("prepare/cuts/widest_gaps", counts=counts.relation, most=max(wanted)):
        slot = gap["slot"]
        if gap["place"] <= wanted[slot]:
            cuts[slot].append(cut_between(gap["below"], gap["above"], requests[slot]))
    return [sorted(found) for found in cuts]
