"""Summaries of numeric columns, all columns at once. Only finite values count."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run


@dataclass(frozen=True)
class Summary:
    """With a count of 0, the bounds are 0 too."""

    count: int
    low: float
    high: float

    @property
    def varies(self) -> bool:
        return self.low < self.high


def summarize(run: Run, columns: Sequence[Column]) -> list[Summary]:
    found = _scan(run, columns, sieve=False)
    if spoilt := [c for c, s in found.items() if not math.isfinite(s.low / 2 + s.high / 2)]:
        found |= _scan(run, spoilt, sieve=True)
    return [found[column] for column in columns]


def _scan(run: Run, columns: Sequence[Column], *, sieve: bool) -> dict[Column, Summary]:
    row = run.row("prepare/summaries", relation=run.data.relation, columns=columns, sieve=sieve)
    return {
        column: Summary(row[f"count{i}"], row[f"low{i}"] or 0.0, row[f"high{i}"] or 0.0)
        for i, column in enumerate(columns)
    }
