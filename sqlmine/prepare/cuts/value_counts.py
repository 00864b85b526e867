"""Counts the rows of each distinct value, by class, for all columns in one scan.

A column is known by its slot: the position of its request.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.errors import InputError, LimitError
from sqlmine.prepare.cuts.midpoints import cut_between
from sqlmine.prepare.cuts.request import CutRequest

MAX_CLASSES = 100
_ESTIMATE_MARGIN = 4
"""An estimate of distinct values this many times over a limit is beyond doubt."""


@dataclass(frozen=True)
class Span:
    """`(x * shrink - start) / width` runs from 0 to 1, and cannot overflow."""

    shrink: float
    start: float
    width: float

    @classmethod
    def of(cls, low: float, high: float) -> "Span":
        shrink = 1.0 if math.isfinite(high - low) else 0.5
        return cls(shrink, low * shrink, high * shrink - low * shrink)


@dataclass(frozen=True)
class Cells:
    """One column's distinct values or fine bins, rising."""

    low: NDArray[np.float64]
    high: NDArray[np.float64]
    n: NDArray[np.int64]
    by_class: list[list[int]]

    def cuts(self, starts: Sequence[int], request: CutRequest) -> list[float]:
        """The cuts just below these cells."""
        return [cut_between(self.high[i - 1], self.low[i], request) for i in starts]


class ValueCounts:
    """With a `limit`, a column that would have more cells than that is refused."""

    def __init__(
        self,
        run: Run,
        requests: Sequence[CutRequest],
        method: str,
        *,
        supervised: bool = False,
        limit: int | None = None,
    ) -> None:
        self._run, self._requests, self._method = run, requests, method
        classes = self._find_classes() if supervised else None
        self.classes = len(classes) if classes else 0
        labelled = run.query(
            "prepare/cuts/labelled_values",
            relation=run.data.relation,
            columns=[request.column for request in requests],
            target=requests[0].target if supervised else None,
            classes=classes,
        )
        if limit:
            self._refuse_by_estimate(labelled, limit)
        self.relation = run.store(
            "prepare/cuts/value_counts",
            labelled=labelled,
            width=len(requests),
            classes=self.classes,
        )
        self.sizes = [0] * len(requests)
        for row in run.rows("prepare/cuts/sizes", counts=self.relation):
            self.sizes[row["slot"]] = row["size"]
        for request, size in zip(requests, self.sizes, strict=True):
            if limit and min(size, request.prebins or size) > limit:
                raise self._too_many_values(request, limit)

    def cells(self, *, equal_width: bool = False) -> Relation:
        """A row for each value, or for each fine bin where values outnumber `prebins`."""
        coarse = []
        for slot, request in enumerate(self._requests):
            if request.prebins and self.sizes[slot] > request.prebins:
                span = Span.of(request.summary.low, request.summary.high)
                coarse.append({"slot": slot, "prebins": request.prebins, "span": span})
                self._run.info["approximate"] = True
                self._run.note(
                    f"The cuts of {request.column.name!r} are approximate: they were sought only "
                    f"between {request.prebins:,} fine bins."
                )
        return self._run.query(
            "prepare/cuts/cells",
            counts=self.relation,
            classes=self.classes,
            coarse=coarse,
            equal_width=equal_width,
        )

    def fetch(self, cells: Relation, slots: Sequence[int]) -> list[Cells]:
        """Only for columns that are known to have few cells."""
        if not slots:
            return []
        table = self._run.fetch("prepare/cuts/chosen_cells", cells=cells, slots=slots)
        found = {name: table[name].to_numpy() for name in table.column_names}
        by_class = np.array([found[f"k{k}"] for k in range(self.classes)]).T
        parts = [slice(*np.searchsorted(found["slot"], [slot, slot + 1])) for slot in slots]
        return [
            Cells(
                found["low"][part], found["high"][part], found["n"][part], by_class[part].tolist()
            )
            for part in parts
        ]

    def _find_classes(self) -> Relation:
        [target] = {request.target for request in self._requests}
        if target is None:
            raise InputError(f"The method {self._method} needs target, the column of classes.")
        classes = self._run.store(
            "prepare/cuts/classes",
            relation=self._run.data.relation,
            target=target,
            limit=MAX_CLASSES + 1,
        )
        if len(classes) == 0:
            raise InputError(f"The target {target.name!r} is missing in every row. Choose another.")
        if len(classes) > MAX_CLASSES:
            raise LimitError(
                f"The target {target.name!r} has more than {MAX_CLASSES} classes. "
                "Group its values, or discretize it first."
            )
        return classes

    def _refuse_by_estimate(self, labelled: Relation, limit: int) -> None:
        """Spares counting millions of values only to refuse them."""
        slots = [
            slot
            for slot, request in enumerate(self._requests)
            if min(request.summary.count, request.prebins or math.inf) > limit * _ESTIMATE_MARGIN
        ]
        if slots:
            found = self._run.row("prepare/cuts/distinct_estimates", labelled=labelled, slots=slots)
            for slot in slots:
                if found[f"estimate{slot}"] > limit * _ESTIMATE_MARGIN:
                    raise self._too_many_values(self._requests[slot], limit)

    def _too_many_values(self, request: CutRequest, limit: int) -> LimitError:
        return LimitError(
            f"The column {request.column.name!r} has more than {limit:,} distinct values, too many "
            f"for {self._method}. Set prebins to at most {limit:,}, such as 1000, for approximate "
            "cuts."
        )
