"""What every way of finding cut points is asked. A finder takes all its columns at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.prepare.statistics import Summary


@dataclass(frozen=True)
class CutRequest:
    """Values and cuts are doubles, as `number` in `core/values.sql` makes them."""

    column: Column
    summary: Summary
    """The column has at least two distinct finite values."""
    bins: int | None = None
    """None leaves it to the method: its own stopping rule, or else 5."""
    closed: Literal["right", "left"] = "right"
    target: Column | None = None
    alpha: float | None = None
    max_inconsistency: float | None = None
    prebins: int | None = None
    """Look for cuts only between this many fine bins."""


CutFinder = Callable[[Run, Sequence[CutRequest]], list[list[float]]]
"""Gives each request's rising inner cut points, over the run's data."""
