"""Chooses the columns for a numeric method."""

from collections.abc import Collection, Sequence

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.errors import InputError


def numeric_columns(
    run: Run, names: Sequence[str], *, times: bool = False, but: Collection[Column | None] = ()
) -> list[Column]:
    """The named columns, or else every number column. With `times`, dates may be named too."""
    if not names:
        found = [column for column in run.data.columns if column.is_number and column not in but]
        if not found:
            raise InputError("The data has no numeric column.")
        return found
    columns = run.columns(names)
    for column in columns:
        if not (column.is_number or (times and column.is_time)):
            raise _not_numeric(run, column)
    return columns


def _not_numeric(run: Run, column: Column) -> InputError:
    found = run.rows("core/not_a_number", relation=run.data.relation, column=column)
    example = f", such as {found[0]['value'][:60]!r}" if found else ""
    fix = "Cast it, or name the missing-value markers with null_values when reading."
    return InputError(
        f"The column {column.name!r} must be numeric, but holds {column.kind} values{example}. "
        + (fix if column.kind == "text" else "Leave it out, or derive a number from it.")
    )
