"""ChiMerge (Kerber, 1992): merges neighbouring intervals whose classes are alike."""

import heapq
import math
from collections.abc import Sequence

from sqlmine.core.operation import Run
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.cuts.value_counts import ValueCounts

MAX_VALUES = 20_000
DEFAULT_ALPHA = 0.05


def chimerge(run: Run, requests: Sequence[CutRequest]) -> list[list[float]]:
    """From one interval for each value, keep merging the neighbours with the least chi-square.

    Of pairs that tie to nine decimals, the lowest merges first. A class that is in neither interval
    adds nothing to their chi-square. Merging ends at the first of the given stops that is met, and
    with none given, `alpha` is 0.05:

    - `alpha`: every pair differs at this significance, with one degree of freedom fewer than the
      column has classes;
    - `bins`: this many intervals are left;
    - `max_inconsistency`: the next merge would raise the share of rows that are outside their
      interval's commonest class above this.

    Cuts lie midway between neighbouring values. Rows without a target are left out, and the target
    may have up to 100 classes. A column with more than 20,000 distinct values is refused. `prebins`
    (at most 20,000) starts from that many equal-depth bins instead, which is approximate.
    """
    counts = ValueCounts(run, requests, "chimerge", supervised=True, limit=MAX_VALUES)
    columns = counts.fetch(counts.cells(), range(len(requests)))
    return [
        cells.cuts(_merge(list(cells.by_class), request), request)
        for request, cells in zip(requests, columns, strict=True)
    ]


def _merge(tallies: list[list[int]], request: CutRequest) -> list[int]:
    """The first cell of each interval but the lowest. An interval is known by its first cell."""
    size, rows = len(tallies), sum(map(sum, tallies))
    critical = _critical_value(request, sum(map(any, zip(*tallies, strict=True))))
    allowed = 1.0 if request.max_inconsistency is None else request.max_inconsistency
    inconsistent = rows - sum(map(max, tallies))
    after, before = list(range(1, size + 1)), list(range(-1, size - 1))
    scores = {i: _chi_square(tallies[i - 1], tallies[i]) for i in range(1, size)}
    queue = sorted((score, i) for i, score in scores.items())
    while len(scores) >= (request.bins or 1):
        score, upper = heapq.heappop(queue)
        if scores.get(upper) != score:
            continue  # one of the pair has merged since
        lower, following = before[upper], after[upper]
        merged = [a + b for a, b in zip(tallies[lower], tallies[upper], strict=True)]
        added = max(tallies[lower]) + max(tallies[upper]) - max(merged)
        inconsistent += added
        if score > critical or (added and inconsistent / rows > allowed):
            break
        del scores[upper]
        tallies[lower], after[lower] = merged, following
        if following < size:
            before[following] = lower
        for i in (lower, following):
            if i in scores:
                scores[i] = _chi_square(tallies[before[i]], tallies[i])
                heapq.heappush(queue, (scores[i], i))
    return sorted(scores)


def _critical_value(request: CutRequest, classes: int) -> float:
    from scipy.special import chdtri

    if request.alpha is None and (request.bins or request.max_inconsistency is not None):
        return math.inf
    return float(chdtri(max(classes - 1, 1), request.alpha or DEFAULT_ALPHA))


def _chi_square(lower: list[int], upper: list[int]) -> float:
    m, n = sum(lower), sum(upper)
    terms = [(a * n - b * m) ** 2 / (a + b) for a, b in zip(lower, upper, strict=True) if a or b]
    return round(math.fsum(terms) / (m * n), 9)
