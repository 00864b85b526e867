"""Checks a job against its source before any work, and describes it for a dry run."""

import re
from collections.abc import Iterator

from sqlmine.app.jobs.spec import Job, Step, located
from sqlmine.app.jobs.steps import Steps, unexpected
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse
from sqlmine.errors import InputError, SqlmineError

_NO_SUCH_NAME = re.compile(r"\bNo (column|table) ")


def check_names(job: Job, warehouse: Warehouse) -> None:
    """Every step's data and model must exist. This reads no rows."""
    steps = Steps(warehouse)
    for step in job.steps:
        if step.keys.data is not None:
            with located(step.name, "data"):
                steps.is_path(step.keys.data)
        if step.keys.model is not None and not steps.is_step(step.keys.model):
            with located(step.name, "model"):
                steps.model(step.keys.model)
        steps.keep(step, None)


def plan(job: Job, warehouse: Warehouse) -> Iterator[str]:
    """A line for each step, which is tried on no rows as far as its columns are known."""
    steps = Steps(warehouse)
    for step in job.steps:
        if (unknown := steps.lacking(step)) is None:
            steps.keep(step, _tried(steps, step))
            yield _described(step)
        else:
            steps.keep(step, None)
            yield f"{_described(step)} (not checked until {unknown} has run)"


def _tried(steps: Steps, step: Step) -> Table | None:
    """The result's columns, unless they may depend on the rows, as an operation's do."""
    rows = steps.rows(step, planning=True)
    if step.operation is None:
        result = steps.result(step, rows)
        unexpected(step, result)
        return result
    options = steps.options(step, rows)
    try:
        with located(step.name):
            step.operation(rows, **options)
    except SqlmineError as error:
        # Any other complaint may be about the lack of rows.
        if isinstance(error, InputError) and _NO_SUCH_NAME.search(str(error)):
            raise
    return None


def _described(step: Step) -> str:
    keys = step.keys
    action = keys.op or (f"model {keys.model}" if keys.model else "rows")
    written = ", ".join(step.outputs)
    return f"{step.name}: {action} on {keys.data or 'a query'}" + (written and f" -> {written}")
