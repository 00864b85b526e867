"""`sqlmine.normalize`"""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, ClassVar, Literal, Self

import pyarrow as pa
from pydantic import Field, model_validator

from sqlmine.core.columns import Column
from sqlmine.core.model import Model, Part, schema_of
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run, operation, running
from sqlmine.core.options import Names, Options, option
from sqlmine.core.rowwise import rowwise
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Data
from sqlmine.errors import InputError
from sqlmine.prepare.quantiles import quantiles
from sqlmine.prepare.spreads import spreads
from sqlmine.prepare.statistics import summarize

Method = Literal["minmax", "zscore", "decimal", "robust"]
Finite = Annotated[float, Field(allow_inf_nan=False)]


class NormalizeOptions(Options):
    columns: Names = option([], "The columns to rescale. By default, all numeric ones.")
    method: Method = option(
        "minmax",
        "minmax: onto a range. zscore: by mean and population deviation. decimal: by the power of "
        "ten that brings all under 1. robust: by median and interquartile range.",
    )
    range: tuple[float, float] = option((0.0, 1.0), "For minmax: the new lowest and highest value.")

    @model_validator(mode="after")
    def _range_fits(self) -> Self:
        if self.range != (0, 1) and self.method != "minmax":
            raise ValueError('range goes with method="minmax"')
        if not 0 < self.range[1] - self.range[0] < math.inf:
            raise ValueError(f"range={self.range} must run from a lower number to a higher one")
        return self


class ColumnScale(Part):
    column: str
    center: Finite
    scale: Annotated[Finite, Field(gt=0)]


class Scaling(Model):
    """Maps x to `(x - center) / scale`, and that from 0..1 onto `range`. Nothing is clipped."""

    kind: ClassVar[str] = "scaling"
    method: Method
    range: tuple[Finite, Finite]
    scales: list[ColumnScale]

    def transform(self, run: Run) -> Table:
        return self._through(run, "prepare/scaling/apply", self)

    def invert(self, data: Data) -> Table:
        """Turn normalized values back into the original units."""
        with running(data) as run:
            return self._through(run, "prepare/scaling/invert", None)

    def to_arrow(self) -> pa.Table:
        schema = pa.schema({"column": pa.string(), "center": pa.float64(), "scale": pa.float64()})
        return pa.Table.from_pylist([scale.model_dump() for scale in self.scales], schema)

    def _through(self, run: Run, template: str, model: Model | None) -> Table:
        low, high = self.range
        changed = {}
        for fitted in self.scales:
            [column] = numeric_columns(run, [fitted.column])
            changed[column.name] = run.fragment(
                template,
                column=column,
                center=fitted.center,
                scale=fitted.scale,
                start=low,
                stretch=high - low,
            )
        return rowwise(run, changed=changed, model=model)


@operation
def normalize(run: Run, options: NormalizeOptions) -> Table:
    """Rescale numeric columns in place, so that their units no longer matter.

    Missing values stay missing. The model applies the same scaling to new data, and inverts it.

    Examples:
        sqlmine normalize shop.duckdb --table customers --columns age --columns income
        sqlmine normalize shop.duckdb --table customers --columns income --method robust
    """
    columns = numeric_columns(run, options.columns)
    scales = []
    for column, fit in zip(columns, _fit(run, columns, options.method), strict=True):
        center, scale = fit or (0.0, 1.0)
        if fit is None:
            run.note(f"{column.name!r} has no finite value, so it is not rescaled.")
        elif scale == 0:
            spread = "interquartile range" if options.method == "robust" else "spread"
            run.note(f"{column.name!r} has no {spread}, so it is only centred on {center:g}.")
        elif not math.isfinite(scale):
            raise InputError(f"The values of {column.name!r} span more than a double can hold.")
        scales.append(ColumnScale(column=column.name, center=center, scale=scale or 1.0))
    model = Scaling(
        fitted_on=schema_of(run.data), method=options.method, range=options.range, scales=scales
    )
    return model.transform(run)


def _fit(run: Run, columns: Sequence[Column], method: Method) -> list[tuple[float, float] | None]:
    """Each column's center and scale."""
    if method == "zscore":
        return [(m.mean, m.deviation) if m.count else None for m in spreads(run, columns)]
    summaries = summarize(run, columns)
    if method == "robust":
        quartiles = quantiles(run, columns, summaries, [0.25, 0.5, 0.75])
        return [(q[1], q[2] - q[0]) if q else None for q in quartiles]
    if method == "minmax":
        return [(s.low, s.high - s.low) if s.count else None for s in summaries]
    return [(0.0, _power_above(max(-s.low, s.high))) if s.count else None for s in summaries]


def _power_above(size: float) -> float:
    """The least power of ten that is greater."""
    return float(f"1e{Decimal(repr(size)).adjusted() + 1}") if size else 1.0
