"""`compare`: what sets a target class apart from contrasting ones."""

from dataclasses import replace
from typing import Any

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Values, option
from sqlmine.core.table import Table
from sqlmine.describe.induction.options import InductionOptions
from sqlmine.describe.induction.prime import WEIGHT
from sqlmine.describe.induction.result import induce
from sqlmine.describe.induction.source import open_cube
from sqlmine.describe.induction.task import task_of
from sqlmine.errors import InputError, LimitError

MOST_CLASSES = 1000


class CompareOptions(InductionOptions):
    target: str = option(..., "The class column.")
    target_class: Any = option(None, "The class to list first and give rules for. By default, all.")
    contrasting: Values = option([], "The classes to set against it. By default, all others.")
    min_gain: float = option(
        0.001, "Remove attributes with less information gain than this, in bits.", ge=0
    )


@operation
def compare(run: Run, options: CompareOptions) -> Table:
    """Generalize classes of rows to the same levels, to show what sets them apart.

    `t_weight` is a tuple's share of its class, and `d_weight` the class's share of the rows that
    the tuple covers. Attributes that tell little about the class are removed.

    Examples:
        sqlmine compare shop.duckdb --table customers --target churned --columns age --columns plan
        sqlmine compare shop.duckdb --table customers --target plan --view crosstab
    """
    if options.contrasting and options.target_class is None:
        raise InputError("contrasting needs a target_class to set them against.")
    cells = open_cube(run, options, options.target)
    label = run.data.column(options.target)
    given = [] if options.target_class is None else [options.target_class, *options.contrasting]
    named = [str(value).lower() if isinstance(value, bool) else str(value) for value in given]
    _keep_classes(run, label, named, of_cells=cells is not None)
    task = task_of(run, options, cells, label)
    task = replace(task, target_class=named[0] if named else None, min_gain=options.min_gain)
    return induce(run, task, options)


def _keep_classes(run: Run, label: Column, named: list[str], *, of_cells: bool) -> None:
    """Leave the run with the rows of the classes to compare."""
    data, is_chosen = run.data, len(named) > 1
    rows = run.rows(
        "describe/induction/classes",
        relation=data.relation,
        target=label,
        named=named,
        weight=WEIGHT if of_cells else None,
        most=MOST_CLASSES + 2,
    )
    classes = [row for row in rows if row["label"] is not None]
    if len(classes) > MOST_CLASSES:
        raise LimitError(
            f"{label.name!r} has over {MOST_CLASSES:,} classes. Discretize or generalize it first."
        )
    found = {row["named"] for row in classes}
    for place, text in enumerate(named):
        if place not in found:
            some = ", ".join(sorted(repr(str(row["label"])) for row in classes)[:8]) or "none"
            raise InputError(
                f"{text!r} is named twice, or is no class of {label.name!r}. It has {some}."
            )
    if len(classes) == 1:
        raise InputError(f"{label.name!r} has only one class. Use characterize to describe it.")
    if missing := sum(row["n"] for row in rows if row["label"] is None):
        run.note(f"Rows with no {label.name!r} were left out: {missing:,}.")
    if missing or is_chosen:
        relation = run.query(
            "describe/induction/in_classes",
            relation=data.relation,
            target=label,
            named=named if is_chosen else [],
        )
        run.data = Table(data.warehouse, relation, order=data.order, members=data.members)
