"""Means and population deviations, right at any offset and scale, mostly in one scan."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.prepare.statistics import summarize

LEAST_VARIANCE_SHARE = 1e-3
"""Of the mean square. Under it, plain sums of squares would cancel too many digits."""


@dataclass(frozen=True)
class Spread:
    """Of a column's finite values. With a count of 0, the others are 0 too."""

    count: int
    mean: float
    deviation: float


def spreads(run: Run, columns: Sequence[Column]) -> list[Spread]:
    found = dict(
        zip(columns, _around(run, [(column, 0.0, 1.0) for column in columns]), strict=True)
    )
    if doubtful := [column for column, (_, reliable) in found.items() if not reliable]:
        frames = []
        for column, summary in zip(doubtful, summarize(run, doubtful), strict=True):
            if not summary.varies:
                found[column] = Spread(summary.count, summary.low, 0.0), True
                continue
            # Dividing by a power of two is exact, and keeps the squares finite and above zero.
            unit = math.ldexp(1.0, math.frexp(max(-summary.low, summary.high))[1] - 1)
            rough = found[column][0].mean
            inside = summary.low <= rough <= summary.high
            frames.append((column, rough if inside else summary.low / 2 + summary.high / 2, unit))
        if frames:
            found |= dict(zip((frame[0] for frame in frames), _around(run, frames), strict=True))
    return [found[column][0] for column in columns]


def _around(run: Run, frames: list[tuple[Column, float, float]]) -> list[tuple[Spread, bool]]:
    """The spreads, from distances to an origin in a unit, and whether they can be trusted."""
    sums = run.row("prepare/spreads", relation=run.data.relation, frames=frames)
    found = []
    for i, (_, origin, unit) in enumerate(frames):
        if not (count := sums[f"count{i}"]):
            found.append((Spread(0, 0.0, 0.0), True))
            continue
        shift, mean_square = sums[f"sum{i}"] / count, sums[f"squares{i}"] / count
        variance = mean_square - shift * shift
        reliable = 1e-280 < mean_square < math.inf and variance > LEAST_VARIANCE_SHARE * mean_square
        deviation = math.sqrt(variance) * unit if variance > 0 else 0.0
        found.append((Spread(count, origin + shift * unit, deviation), reliable))
    return found
