"""V-optimal buckets: the least variance of frequencies."""

from collections.abc import Sequence

import numpy as np

from sqlmine.core.operation import Run
from sqlmine.prepare.cuts import DEFAULT_BINS
from sqlmine.prepare.cuts.least_squares import best_runs
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.cuts.value_counts import ValueCounts

MAX_VALUES = 5_000


def v_optimal(run: Run, requests: Sequence[CutRequest]) -> list[list[float]]:
    """The `bins` buckets (default 5) within which the values' frequencies are most alike.

    It minimizes the sum, over the values that occur, of the squared difference between a value's
    count and the mean count in its bucket, by dynamic programming. Cuts lie midway between
    neighbouring values.

    A column with more than 5,000 distinct values is refused. `prebins` (at most 5,000) puts the
    occupied ones of that many equal-width bins in the place of values, which is approximate.
    """
    counts = ValueCounts(run, requests, "v_optimal", limit=MAX_VALUES)
    columns = counts.fetch(counts.cells(equal_width=True), range(len(requests)))
    return [
        cells.cuts(best_runs(cells.n, np.ones_like(cells.n), request.bins or DEFAULT_BINS), request)
        for request, cells in zip(requests, columns, strict=True)
    ]
