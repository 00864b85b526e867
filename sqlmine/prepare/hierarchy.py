"""Builds one concept hierarchy, and checks that its levels nest."""

from itertools import pairwise
from typing import Self

import pyarrow as pa
from pydantic import model_validator

from sqlmine.core.columns import SortKey
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Names, option
from sqlmine.core.table import Table
from sqlmine.prepare.hierarchies import nesting
from sqlmine.prepare.hierarchies.intervals import IntervalOptions
from sqlmine.prepare.hierarchies.model import Hierarchy
from sqlmine.prepare.hierarchies.sources import Method, Source, resolve


class HierarchyOptions(IntervalOptions):
    columns: Names = option(
        ..., "The levels, in any order, or the one column to build levels on.", min_length=1
    )
    ordered: bool = option(False, "Take the columns as given, lowest first.")
    complete: bool = option(
        False, "Add the other columns that nest between and above the given ones."
    )
    method: Method | None = option(
        None,
        "Build levels on one date or number column. By default a lone date gets calendar, "
        "a lone number natural, and any other lone column is completed.",
    )
    groups: Source = option(
        None, "Groups of one column's values: a mapping, or a table of values and their ancestors."
    )

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        builds = (self.method is not None) + (self.groups is not None)
        if builds + self.complete > 1:
            raise ValueError("Give only one of method, groups and complete")
        if builds and len(self.columns) > 1:
            raise ValueError("With method or groups, name one column")
        return self


@operation
def hierarchy(run: Run, options: HierarchyOptions) -> Table:
    """Build a concept hierarchy from columns, groups of values, the calendar or intervals.

    Gives one row for each level, lowest first. `violations` counts the level's values that
    occur under more than one value of the next level. The result's model is a `Hierarchy`.

    Examples:
        sqlmine hierarchy shop.duckdb --table stores --columns country --columns city
        sqlmine hierarchy shop.duckdb --table products --columns product --complete
        sqlmine hierarchy shop.duckdb --table customers --columns income --method natural
    """
    first, *others = run.columns(options.columns)
    source = options.groups if options.method is None else options.method
    if source is None and not (others or options.complete) and (first.is_number or first.is_time):
        source = "auto"
    if source is None:
        model, found, order = _of_columns(run, options)
    else:
        [model] = resolve(run, {first.name: source}, options).values()
        found, order = nesting.level_nesting(run, model), list(range(len(model.names)))
    violations = [found.violations[pair] for pair in pairwise(order)] + [0]
    for (child, parent), count in zip(pairwise(model.names), violations, strict=False):
        if count:
            run.note(
                f"{child!r} does not nest in {parent!r}: {count:,} of its values "
                f"{'occurs' if count == 1 else 'occur'} under more than one."
            )
    if not model.levels:
        run.note(f"No level was found above {model.column!r}.")
    run.info["nests"] = not any(violations)
    rows = {
        "level": range(len(order)),
        "column": model.names,
        "distinct": [found.distinct[level] for level in order],
        "violations": violations,
    }
    return run.result(run.upload(pa.table(rows)), [SortKey("level")], model)


def _of_columns(
    run: Run, options: HierarchyOptions
) -> tuple[Hierarchy, nesting.Nesting, list[int]]:
    given = run.columns(options.columns)
    columns = given + (nesting.dependents(run, given) if options.complete or not given[1:] else [])
    found = nesting.column_nesting(run, columns)
    order = list(range(len(given)))
    if not options.ordered:
        order = nesting.by_distinct(found, order)
    order = nesting.completed(found, order, range(len(given), len(columns)))
    return nesting.from_columns(run, [columns[level] for level in order]), found, order
