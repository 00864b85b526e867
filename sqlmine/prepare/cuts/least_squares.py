"""Parts a sequence into runs with the least squared error, by dynamic programming."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_BLOCK = 48
"""Ends of runs that are handled together: few enough to stay in the processor's cache."""


def best_runs(values: NDArray[Any], weights: NDArray[Any], runs: int) -> list[int]:
    """Where each run but the first starts. The error is around each run's weighted mean."""
    size = len(values)
    if runs >= size:
        return list(range(1, size))
    # Scaling by a power of two is exact, and keeps squares from overflowing or vanishing.
    values = np.ldexp(values.astype(float), 450 - np.frexp(float(np.abs(values).max()))[1])
    weights = weights.astype(float)
    least = np.full((runs + 1, size + 1), np.inf)  # by number of runs, and of values covered
    least[0, 0] = 0
    last_start = np.zeros((runs + 1, size + 1), dtype=np.int32)
    for first in range(0, size, _BLOCK):
        stop = min(first + _BLOCK, size)
        errors, ends = _errors(values[:stop], weights[:stop], first), slice(first + 1, stop + 1)
        for run in range(1, min(runs, stop) + 1):
            totals = errors + least[run - 1, :stop]
            starts = totals.argmin(axis=1)
            last_start[run, ends] = starts
            least[run, ends] = totals[np.arange(stop - first), starts]
    found = [size]
    for run in range(runs, 1, -1):
        found.append(int(last_start[run, found[-1]]))
    return found[:0:-1]


def _errors(values: NDArray[Any], weights: NDArray[Any], first: int) -> NDArray[Any]:
    """The error of each run, by its last value (from `first` on) and its first.

    Sums go back from a run's own last value, so that no far value can swamp them.
    """
    inside = np.arange(len(values))[::-1] <= np.arange(first, len(values))[:, None]
    offsets = values[::-1] - values[first:, None]
    weight = inside * weights[::-1]
    moment = weight * offsets
    sums = moment.cumsum(axis=1)
    means = sums / np.maximum(weight.cumsum(axis=1), 1)
    errors = (moment * offsets).cumsum(axis=1) - sums * means
    return np.where(inside, errors, np.inf)[:, ::-1].copy()
