"""Summaries of numeric columns, all columns in one scan. Only finite values count."""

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
    found = run.row("prepare/summaries", relation=run.data.relation, columns=columns)
    return [
        Summary(found[f"count{i}"], found[f"low{i}"] or 0.0, found[f"high{i}"] or 0.0)
        for i in range(len(columns))
    ]
