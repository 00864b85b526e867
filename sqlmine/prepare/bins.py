"""Fitted bins: one column's, and the model that holds several."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar, Literal, Self

import pyarrow as pa
from pydantic import Field, model_validator

from sqlmine.core.columns import Column
from sqlmine.core.model import Model, Part
from sqlmine.core.operation import Run
from sqlmine.core.rowwise import rowwise
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql
from sqlmine.engines.base import Kind
from sqlmine.errors import InputError
from sqlmine.prepare.labels import TICKS, Bound, in_own_terms

MAX_BINS = 1000


class ColumnBins(Part):
    """Bounds are doubles, as `number` in `core/values.sql` makes them."""

    column: str
    kind: Kind
    zoned: bool = False
    """The column holds instants, not local times."""
    method: str
    closed: Literal["right", "left"]
    cuts: list[float]
    low: float | None
    high: float | None
    """The range of the finite values that were fitted, if there were any."""
    labels: list[str]
    counts: list[int] = Field(default_factory=list)
    """Of the finite values that were fitted. Empty if they were not counted."""
    class_counts: dict[str, list[int]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        size = len(self.cuts) + 1
        if size > MAX_BINS:
            raise ValueError(f"there may be at most {MAX_BINS:,} bins")
        if not all(a < b for a, b in pairwise([-math.inf, *self.cuts, math.inf])):
            raise ValueError("cuts must be finite and rising")
        if len(self.labels) != size or len(set(self.labels)) != size:
            raise ValueError("each bin needs a label of its own")
        if any(len(c) != size for c in (self.counts, *self.class_counts.values()) if c):
            raise ValueError("each bin needs one count")
        return self

    @property
    def edges(self) -> list[float | None]:
        """The cuts between the ends of the fitted range. The range takes in every cut."""
        low, high = self.low, self.high
        if self.cuts and low is not None and high is not None:
            low, high = min(low, self.cuts[0]), max(high, self.cuts[-1])
        return [low, *self.cuts, high]

    def bound(self, number: float) -> Bound:
        """A cut or an end in the column's own terms."""
        return in_own_terms(number, self.kind, self.zoned)

    def index_sql(self, run: Run, value: Sql | None = None) -> Sql:
        """A value's bin, from 0, or NULL if it is missing.

        The value is that of the run's column, unless an expression of the fitted kind is given.
        """
        return self._sql(run, value, range(len(self.labels)))

    def label_sql(self, run: Run, value: Sql | None = None) -> Sql:
        """The same as a label. Give the result `members=`, so that every engine keeps the order."""
        return self._sql(run, value, self.labels, labels=self.labels)

    def pick_sql(self, run: Run, outcomes: Sequence[object], value: Sql | None = None) -> Sql:
        """The same as one of these constants or expressions, one to a bin."""
        return self._sql(run, value, outcomes)

    def source(self, run: Run) -> Column:
        """The column of the run's data that these bins apply to."""
        column = run.data.column(self.column)
        if not (column.kind == self.kind if self.kind in TICKS else column.is_number):
            raise InputError(
                f"The column {column.name!r} holds {column.kind} values, but its bins were "
                f"fitted on {self.kind} values. Cast it first."
            )
        return column

    def thresholds(self, kind: Kind) -> dict[str, object]:
        """What the macros of `prepare/bins/choose.sql` need to place values of this kind."""
        cuts: Sequence[object] = self.cuts
        whole = kind == "integer" and all(abs(cut) < 2**63 for cut in self.cuts)
        if whole:  # a double cannot tell large integers apart
            cuts = [(math.floor if self.closed == "right" else math.ceil)(c) for c in self.cuts]
        elif kind == "date":
            cuts = [self.bound(cut) for cut in self.cuts]
        elif kind == "timestamp":
            cuts = [str(self.bound(cut)) for cut in self.cuts]
        return {
            "cuts": cuts,
            "timestamps": kind == "timestamp",
            "may_be_nan": kind == "float",
            "as_double": not whole and kind not in TICKS,
            "zoned": self.zoned,
            "right": self.closed == "right",
        }

    def _sql(
        self, run: Run, value: Sql | None, outcomes: Sequence[object], labels: Sequence[str] = ()
    ) -> Sql:
        source = value or self.source(run)
        bins = self.thresholds(source.kind if isinstance(source, Column) else self.kind)
        return run.fragment(
            "prepare/bins/place", value=source, bins=bins, outcomes=outcomes, labels=labels
        )


class Bins(Model):
    """What `discretize` fits. A value outside the fitted range goes to the nearer outer bin."""

    kind: ClassVar[str] = "bins"

    bins: list[ColumnBins]
    encode: Literal["label", "index"] = "label"
    target: str | None = None

    @property
    def cuts(self) -> dict[str, list[Bound]]:
        """Each column's rising inner cut points."""
        return {bins.column: [bins.bound(cut) for cut in bins.cuts] for bins in self.bins}

    def transform(self, run: Run) -> Table:
        named = {bins.source(run).name: bins for bins in self.bins}
        if self.encode == "index":
            indexes = {name: bins.index_sql(run) for name, bins in named.items()}
            return rowwise(run, changed=indexes, model=self)
        labels = {name: bins.label_sql(run) for name, bins in named.items()}
        members = {name: bins.labels for name, bins in named.items()}
        return rowwise(run, changed=labels, model=self, members=members)

    def to_arrow(self) -> pa.Table:
        """One row to a bin: column, bin, label, low, high, count and, by class, `TARGET=CLASS`."""
        each = [(bins, i) for bins in self.bins for i in range(len(bins.labels))]
        low, high = bounds_arrays(self.bins)
        table = {
            "column": pa.array([bins.column for bins, _ in each], pa.string()),
            "bin": pa.array([i for _, i in each], pa.int64()),
            "label": pa.array([bins.labels[i] for bins, i in each], pa.string()),
            "low": low,
            "high": high,
            "count": pa.array([b.counts[i] if b.counts else None for b, i in each], pa.int64()),
        }
        for name in dict.fromkeys(name for bins in self.bins for name in bins.class_counts):
            counts = [b.class_counts[name][i] if name in b.class_counts else 0 for b, i in each]
            table[f"{self.target}={name}"] = pa.array(counts, pa.int64())
        return pa.table(table)


def bounds_arrays(fitted: Sequence[ColumnBins]) -> tuple[pa.Array, pa.Array]:
    """Every bin's low and high bound, in the columns' own terms, or as text if those differ."""
    types = {_bound_type(bins) for bins in fitted}
    mixed = len(types) != 1
    lows: list[object] = []
    highs: list[object] = []
    for bins in fitted:
        edges = [None if edge is None else bins.bound(edge) for edge in bins.edges]
        shown = [str(edge) if mixed and edge is not None else edge for edge in edges]
        lows += shown[:-1]
        highs += shown[1:]
    shared = pa.string() if mixed else types.pop()
    return pa.array(lows, shared), pa.array(highs, shared)


def _bound_type(bins: ColumnBins) -> pa.DataType:
    if bins.kind == "timestamp":
        return pa.timestamp("us", "UTC" if bins.zoned else None)
    return pa.date32() if bins.kind == "date" else pa.float64()
