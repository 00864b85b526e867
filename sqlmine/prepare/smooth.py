"""`sqlmine.smooth`"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal, Self

from pydantic import model_validator

from sqlmine.core.columns import Column
from sqlmine.core.model import schema_of
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Names, option
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.prepare.binning import BinningOptions, fit_bins
from sqlmine.prepare.bins import ColumnBins
from sqlmine.prepare.quantiles import order_statistics
from sqlmine.prepare.smoothing import BinSmoothing, Plane, RegressionSmoothing, SmoothedBins, Term
from sqlmine.prepare.statistics import Summary

BinFacts = dict[int, dict[str, Any]]
"""For each bin that is not empty: count, mean, low and high."""


class SmoothOptions(BinningOptions):
    columns: Names = option([], "Number columns. Default: those named in other options, else all")
    using: Literal["mean", "median", "boundaries", "regression"] = option(
        "mean", "What replaces a value: its bin's mean, median or nearer boundary, or a linear fit"
    )
    predictors: Names = option([], "For regression. Default: all other number columns")

    @model_validator(mode="after")
    def _bins_or_regression(self) -> Self:
        if self.using != "regression":
            if self.predictors:
                raise ValueError('predictors go with using="regression"')
        elif unused := sorted(self.model_fields_set - {"columns", "using", "predictors"}):
            raise ValueError(f'{unused[0]} is for bins, and does not go with using="regression"')
        return self


@operation
def smooth(run: Run, options: SmoothOptions) -> Table:
    """Take the noise out of numeric columns, by bins or by regression.

    Keeps every row and every other column. The smoothed columns become doubles, and a missing
    value stays missing.

    Examples:
        sqlmine smooth shop.duckdb --table customers --columns income --bins 10 --using median
        sqlmine smooth shop.duckdb --table customers --columns income --using regression
    """
    fitted_on = schema_of(run.data)
    if options.using == "regression":
        return RegressionSmoothing(fitted_on=fitted_on, planes=_planes(run, options)).transform(run)

    fitted = fit_bins(run, options, counted=False)
    columns = numeric_columns(run, [bins.column for bins in fitted])
    if options.using == "median" and all(bins.counts for bins in fitted):
        values = _medians(run, columns, fitted)
    else:
        facts = _bin_facts(run, columns, fitted)
        fitted = list(map(_counted, fitted, facts))
        values = (
            _medians(run, columns, fitted)
            if options.using == "median"
            else [_stand_ins(*own, options.using) for own in zip(fitted, facts, strict=True)]
        )
    smoothed = [SmoothedBins(bins=b, values=v) for b, v in zip(fitted, values, strict=True)]
    return BinSmoothing(fitted_on=fitted_on, smoothed=smoothed).transform(run)


def _bin_facts(run: Run, columns: Sequence[Column], fitted: Sequence[ColumnBins]) -> list[BinFacts]:
    binned = [(column, bins.index_sql(run)) for column, bins in zip(columns, fitted, strict=True)]
    facts: list[BinFacts] = [{} for _ in columns]
    for row in run.rows("prepare/smoothing/bin_facts", relation=run.data.relation, binned=binned):
        facts[row["col"]][row["bin"]] = row
    return facts


def _counted(bins: ColumnBins, facts: BinFacts) -> ColumnBins:
    counts = [facts[i]["count"] if i in facts else 0 for i in range(len(bins.labels))]
    return bins.model_copy(update={"counts": counts})


def _stand_ins(bins: ColumnBins, facts: BinFacts, using: str) -> list[list[float]]:
    values: list[list[float]] = [[] for _ in bins.labels]
    for i, found in facts.items():
        low, high = found["low"], found["high"]
        # Rounding must not take the mean of equal values off them.
        values[i] = [min(max(found["mean"], low), high)] if using == "mean" else [low, high]
    return values


def _medians(
    run: Run, columns: Sequence[Column], fitted: Sequence[ColumnBins]
) -> list[list[list[float]]]:
    """A bin is a run of ranks, so its middle values are order statistics of the whole column."""
    ranks = [
        [
            rank
            for count, through in zip(bins.counts, accumulate(bins.counts), strict=True)
            if count
            for rank in (through - count // 2, through - (count - 1) // 2)
        ]
        for bins in fitted
    ]
    summaries = [Summary(sum(bins.counts), bins.low or 0.0, bins.high or 0.0) for bins in fitted]
    medians = []
    for bins, found in zip(fitted, order_statistics(run, columns, summaries, ranks), strict=True):
        middles = (a.value / 2 + b.value / 2 for a, b in zip(found[::2], found[1::2], strict=True))
        medians.append([[next(middles)] if count else [] for count in bins.counts])
    return medians


def _planes(run: Run, options: SmoothOptions) -> list[Plane]:
    import numpy as np

    from sqlmine.prepare.correlation.moments import moments

    targets = numeric_columns(run, options.columns)
    predictors = numeric_columns(run, options.predictors)
    involved = list(dict.fromkeys([*targets, *predictors]))
    complete = run.query("prepare/smoothing/complete", relation=run.data.relation, columns=involved)
    found = moments(run, complete, involved)
    if not found.counts[0, 0]:
        names = ", ".join(repr(column.name) for column in involved)
        raise InputError(f"No row has a finite value in all of {names}. Name fewer predictors.")
    means, deviations = found.means.diagonal(), found.deviations.diagonal()
    planes = []
    for y, target in enumerate(targets):
        others = [involved.index(column) for column in predictors if column != target]
        if not others:
            raise InputError(f"Regression needs another numeric column to predict {target.name!r}.")
        xs = [x for x in others if deviations[x] > 0 and deviations[y] > 0]
        # On standardized columns, so that the rank does not depend on their units.
        weights = np.linalg.lstsq(
            found.correlations[np.ix_(xs, xs)], found.correlations[xs, y], rcond=1e-12
        )[0]
        terms = [
            Term(predictor=involved[x].name, mean=means[x], slope=w * deviations[y] / deviations[x])
            for x, w in zip(xs, weights, strict=True)
        ]
        planes.append(Plane(column=target.name, mean=means[y], terms=terms))
    return planes
