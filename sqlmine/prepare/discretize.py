"""`sqlmine.discretize`"""

from typing import Literal

from sqlmine.core.model import schema_of
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Names, option
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.prepare.binning import BinningOptions, by_column, fit_bins
from sqlmine.prepare.bins import Bins, ColumnBins


class DiscretizeOptions(BinningOptions):
    labels: dict[str, Names] | list[str] | None = option(
        None, "A name for each bin, lowest first, for all columns or by column"
    )
    encode: Literal["label", "index"] = option(
        "label", "Give each bin's label, or its index from 0"
    )


@operation
def discretize(run: Run, options: DiscretizeOptions) -> Table:
    """Replace numbers, dates or timestamps by the bins that they fall in.

    Keeps every row and every other column. The outer bins are open-ended, and a missing value
    stays missing. The model holds the cuts, and each bin's bounds and counts.

    Examples:
        sqlmine discretize shop.duckdb --table customers --columns age --columns income --bins 4
        sqlmine discretize shop.duckdb --table customers --method age=entropy --target churned
        sqlmine discretize shop.duckdb --table customers --cuts age=29 --cuts age=64
    """
    fitted = fit_bins(run, options)
    columns = [bins.source(run) for bins in fitted]
    labels = by_column(run, "labels", options.labels, columns)
    model = Bins(
        fitted_on=schema_of(run.data),
        bins=[
            _labelled(bins, labels[column]) if column in labels else bins
            for bins, column in zip(fitted, columns, strict=True)
        ],
        encode=options.encode,
        target=None if options.target is None else run.data.column(options.target).name,
    )
    return model.transform(run)


def _labelled(bins: ColumnBins, labels: list[str]) -> ColumnBins:
    if len(labels) != len(bins.labels):
        raise InputError(
            f"{bins.column!r} has {len(bins.labels)} bins, but {len(labels)} labels. "
            "Give one label to a bin."
        )
    if len(set(labels)) < len(labels):
        raise InputError(f"The labels for {bins.column!r} repeat. Give each bin its own.")
    return bins.model_copy(update={"labels": labels})
