"""`sqlmine.contingency`"""

from collections.abc import Sequence

from sqlmine.core.columns import Column, SortKey
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Options, option
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.prepare.correlation.pairs import chi_square_test

EMPTY = {"n": 0, "x_levels": 0, "y_levels": 0, "chi_square": 0.0}


class ContingencyOptions(Options):
    x: str = option(..., "The column whose values are the table's rows.")
    y: str = option(..., "The column whose values are the table's columns.")
    max_cells: int = option(
        1_000_000, "A table with more cells than this lists only those that occur.", ge=0
    )


@operation
def contingency(run: Run, options: ContingencyOptions) -> Table:
    """Count each combination of two columns' values, and test whether they are independent.

    Gives x, y, observed, expected and contribution (to chi-square), ordered by x and y, with bins
    in bin order. The info holds chi_square, degrees_of_freedom, p_value and cramers_v.

    Examples:
        sqlmine contingency shop.duckdb --table customers --x plan --y churned
    """
    x, y = run.data.column(options.x), run.data.column(options.y)
    require_categories([x, y])
    counted = run.store("prepare/correlation/cross_counts", relation=run.data.relation, x=x, y=y)
    counts = run.query("prepare/correlation/complete_counts", counts=counted)
    [totals] = run.rows("prepare/correlation/chi_square", counts=counts) or [EMPTY]
    n, x_levels, y_levels = totals["n"], totals["x_levels"], totals["y_levels"]
    test = chi_square_test(n, x_levels, y_levels, totals["chi_square"])
    run.info.update(
        n=n,
        chi_square=test.statistic,
        degrees_of_freedom=(x_levels - 1) * (y_levels - 1) if n else 0,
        p_value=test.p_value,
        cramers_v=test.value,
    )
    if missing := run.row("prepare/correlation/missing_counts", counts=counted)["missing"]:
        run.note(f"Rows left out for a missing {x.name!r} or {y.name!r}: {missing:,}.")
    if test.value is None:
        run.note("There is no test, since it needs two values on each side.")
    cells = x_levels * y_levels
    if cells > options.max_cells:
        run.note(
            f"The table has {cells:,} cells, over max_cells={options.max_cells:,}, so the empty "
            "ones are not listed. They still count in chi-square."
        )
    result = run.store(
        "prepare/correlation/contingency",
        counts=counts,
        n=max(n, 1),
        zeros=cells <= options.max_cells,
    )
    sides = {"x": x.members, "y": y.members}
    return run.result(
        result,
        [SortKey(side, members=members) for side, members in sides.items()],
        members={side: members for side, members in sides.items() if members},
    )


def require_categories(columns: Sequence[Column]) -> None:
    for column in columns:
        if column.kind in ("list", "other"):
            raise InputError(
                f"The column {column.name!r} holds {column.type.sql} values, which are neither "
                "numbers nor categories. Leave it out, or cast it to text."
            )
