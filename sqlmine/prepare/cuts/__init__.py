"""Ways of finding the cut points between bins."""

from collections.abc import Sequence
from importlib import import_module
from typing import Literal

from sqlmine.core.operation import Run
from sqlmine.prepare.cuts.request import CutFinder, CutRequest

FoundMethod = Literal[
    "equal_depth", "equal_width", "entropy", "chimerge", "kmeans", "natural", "v_optimal", "maxdiff"
]
"""Each is a `CutFinder` of that name, in a module of that name."""

SUPERVISED = ("entropy", "chimerge")
DEFAULT_BINS = 5


def find_cuts(run: Run, method: FoundMethod, requests: Sequence[CutRequest]) -> list[list[float]]:
    """Each request's rising inner cut points, over the run's data."""
    if not requests:
        return []
    finder: CutFinder = getattr(import_module(f"{__name__}.{method}"), method)
    return finder(run, requests)
