"""The models that `smooth` fits."""

from typing import ClassVar, Self

import pyarrow as pa
from pydantic import model_validator

from sqlmine.core.model import Model, Part
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run
from sqlmine.core.rowwise import rowwise
from sqlmine.core.table import Table
from sqlmine.prepare.bins import Bins, ColumnBins


class SmoothedBins(Part):
    bins: ColumnBins
    values: list[list[float]]
    """For each bin: the value that stands for it, its two boundaries, or none if it was empty."""

    @model_validator(mode="after")
    def _one_to_a_bin(self) -> Self:
        if len(self.values) != len(self.bins.labels) or any(len(v) > 2 for v in self.values):
            raise ValueError("each bin needs at most two values")
        return self


class BinSmoothing(Model):
    """A value whose bin was empty in fitting stays as it is."""

    kind: ClassVar[str] = "bin_smoothing"
    smoothed: list[SmoothedBins]

    def transform(self, run: Run) -> Table:
        changed = {}
        for part in self.smoothed:
            column = part.bins.source(run)
            outcomes: list[object] = []
            for values in part.values:
                if len(values) == 1:
                    outcomes.append(values[0])
                elif values:
                    bounds = {"low": values[0], "high": values[1]}
                    outcomes.append(
                        run.fragment("prepare/smoothing/nearer", column=column, **bounds)
                    )
                else:
                    outcomes.append(run.fragment("prepare/smoothing/unchanged", column=column))
            changed[column.name] = part.bins.pick_sql(run, outcomes)
        return rowwise(run, changed=changed, model=self)

    def to_arrow(self) -> pa.Table:
        """The bins, each with the `values` that stand for it."""
        table = Bins(
            fitted_on=self.fitted_on, bins=[part.bins for part in self.smoothed]
        ).to_arrow()
        values = [values for part in self.smoothed for values in part.values]
        return table.append_column("values", pa.array(values, pa.list_(pa.float64())))


class Term(Part):
    predictor: str
    mean: float
    slope: float


class Plane(Part):
    """A least-squares fit, kept around the means so that a large offset costs no digits."""

    column: str
    mean: float
    terms: list[Term]


class RegressionSmoothing(Model):
    kind: ClassVar[str] = "regression_smoothing"
    planes: list[Plane]

    def transform(self, run: Run) -> Table:
        changed = {}
        for plane in self.planes:
            [column] = numeric_columns(run, [plane.column])
            terms = [(*numeric_columns(run, [t.predictor]), t.mean, t.slope) for t in plane.terms]
            changed[column.name] = run.fragment(
                "prepare/smoothing/fitted", column=column, mean=plane.mean, terms=terms
            )
        return rowwise(run, changed=changed, model=self)

    def to_arrow(self) -> pa.Table:
        """One row to a coefficient. The intercept has no predictor."""
        rows = []
        for plane in self.planes:
            intercept = plane.mean - sum(term.slope * term.mean for term in plane.terms)
            slopes = [(term.predictor, term.slope) for term in plane.terms]
            rows += [
                {"column": plane.column, "predictor": predictor, "coefficient": coefficient}
                for predictor, coefficient in [(None, intercept), *slopes]
            ]
        schema = {"column": pa.string(), "predictor": pa.string(), "coefficient": pa.float64()}
        return pa.Table.from_pylist(rows, pa.schema(schema))
