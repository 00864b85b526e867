"""How the values of cases become items: the model of a pattern operation."""

from typing import ClassVar, Self

from pydantic import Field, model_validator

from sqlmine.core.columns import Column
from sqlmine.core.model import Part
from sqlmine.core.operation import Run
from sqlmine.core.rowwise import rowwise
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql
from sqlmine.prepare.bins import Bins

Span = tuple[int, int]
"""The first and last bin, from 0."""


class Pool(Part):
    kept: list[str]
    other: str
    """Stands for every value that is not kept."""


class ItemCoding(Bins):
    """Applied to a table, it bins and pools columns. Ranges and absences exist only as items."""

    kind: ClassVar[str] = "item_coding"

    ranges: dict[str, list[Span]] = Field(default_factory=dict)
    pools: dict[str, Pool] = Field(default_factory=dict)
    absent: list[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _ranges_are_of_bins(self) -> Self:
        sizes = {bins.column: len(bins.labels) for bins in self.bins}
        for name, spans in self.ranges.items():
            if not all(0 <= low < high < sizes.get(name, 0) for low, high in spans):
                raise ValueError("a range must run from one bin of its column to a later one")
        return self

    def values(self, run: Run) -> dict[Column, Sql]:
        """The label of each binned or pooled column of the run's data."""
        binned = {bins.source(run): bins.label_sql(run) for bins in self.bins}
        pools = {run.data.column(name): pool for name, pool in self.pools.items()}
        return binned | {column: value_text(run, column, pool) for column, pool in pools.items()}

    def spans(self, name: str) -> dict[Span, str]:
        """The label of each bin and range of a binned column."""
        [labels] = [bins.labels for bins in self.bins if bins.column == name]
        ends = [label.partition(", ") for label in labels]
        spans = [*((i, i) for i in range(len(labels))), *self.ranges.get(name, [])]
        return {(low, high): f"{ends[low][0]}, {ends[high][2]}" for low, high in spans}

    def transform(self, run: Run) -> Table:
        changed = {column.name: value for column, value in self.values(run).items()}
        members = {bins.source(run).name: bins.labels for bins in self.bins}
        return rowwise(run, changed=changed, model=self, members=members)


def value_text(run: Run, column: Column, pool: Pool | None = None) -> Sql:
    return run.fragment(
        "patterns/attributes/value",
        value=column,
        kept=pool.kept if pool else None,
        other=pool.other if pool else None,
    )
