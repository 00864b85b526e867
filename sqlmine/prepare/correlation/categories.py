"""Categorical columns against each other (Cramér's V) and against numbers (correlation ratio)."""

import math
from collections.abc import Sequence
from functools import cached_property

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.prepare.correlation.moments import LEAST_SHARE, LEAST_SQUARES, rough_centres
from sqlmine.prepare.correlation.numbers import Found
from sqlmine.prepare.correlation.pairs import Row, chi_square_test, f_test, measure_pairs

SAMPLE_ROWS = 10_000
MOST_MERGED_VALUES = 20_000_000
FEWEST_IDENTIFIERS = 100


class Categories:
    """Where the categories have few combinations, one scan merges the rows for every pair."""

    def __init__(self, run: Run, labels: Sequence[Column], numbers: Sequence[Column]) -> None:
        self.run, self.labels, self.numbers = run, labels, numbers
        relation = run.data.relation
        levels = run.row(
            "prepare/correlation/label_sample", relation=relation, labels=labels, size=SAMPLE_ROWS
        ).values()
        values = math.prod(max(count, 1) for count in levels) * (len(labels) + 3 * len(numbers))
        merge = values <= MOST_MERGED_VALUES and max(levels) < SAMPLE_ROWS / 2
        self.cells = run.query(
            "prepare/correlation/cells",
            relation=relation,
            labels=labels,
            numbers=numbers,
            centres=rough_centres(run, relation, numbers)[0] if numbers else [],
            merge=merge,
        )
        if merge:
            self.cells = run.materialize(self.cells, "prepare/correlation/cells")

    def identifiers(self) -> list[Column]:
        """The columns with so many values that they would seem to explain any other."""
        found = self.run.rows("prepare/correlation/levels", categories=self._totals(0))
        return [
            self.labels[row["label"]]
            for row in sorted(found, key=lambda row: row["label"])
            if row["levels"] > max(FEWEST_IDENTIFIERS, row["n"] / 2)
        ]

    def cramers_v(self, labels: Sequence[Column]) -> Found:
        def measure(pairs: Relation) -> list[Row]:
            counts = self.run.query(
                "prepare/correlation/pair_counts", cells=self.cells, pairs=pairs
            )
            return self.run.rows("prepare/correlation/chi_square", counts=counts)

        places = [self.labels.index(label) for label in labels]
        pairs = [(i, j) for i in places for j in places if i < j]
        rows = self._rows if self.cells.rows is None else self.cells.rows
        return {
            (self.labels[i], self.labels[j]): chi_square_test(
                row["n"], row["x_levels"], row["y_levels"], row["chi_square"]
            )
            for (i, j), row in measure_pairs(self.run, pairs, rows, measure).items()
        }

    def correlation_ratios(self, labels: Sequence[Column]) -> Found:
        def from_totals(pairs: Relation) -> list[Row]:
            totals = self._totals(len(self.numbers), [self.labels.index(x) for x in labels])
            return self.run.rows(
                "prepare/correlation/variance_parts", categories=totals, pairs=pairs
            )

        def from_rows(pairs: Relation) -> list[Row]:
            return self.run.rows(
                "prepare/correlation/scaled_variance_parts",
                relation=self.run.data.relation,
                labels=self.labels,
                numbers=self.numbers,
                pairs=pairs,
            )

        pairs = [(self.labels.index(x), j) for x in labels for j in range(len(self.numbers))]
        found = measure_pairs(self.run, pairs, 1, from_totals)
        if doubtful := [pair for pair, row in found.items() if not _is_sound(row)]:
            found |= measure_pairs(self.run, doubtful, self._rows, from_rows)
        return {
            (self.labels[i], self.numbers[j]): f_test(
                row["n"], row["levels"], row["explained"], row["residual"]
            )
            for (i, j), row in found.items()
        }

    @cached_property
    def _rows(self) -> int:
        return len(self.run.data)

    def _totals(self, numbers: int, places: Sequence[int] = ()) -> Relation:
        return self.run.query(
            "prepare/correlation/categories",
            cells=self.cells,
            places=places or range(len(self.labels)),
            numbers=numbers,
        )


def _is_sound(parts: Row) -> bool:
    """Whether the shifted sums kept their precision, or have no test to serve."""
    least = max(LEAST_SHARE * parts["squares"], LEAST_SQUARES)
    finite = math.isfinite(parts["explained"] + parts["residual"])
    return bool(parts["levels"] < 2 or (finite and parts["residual"] > least))
