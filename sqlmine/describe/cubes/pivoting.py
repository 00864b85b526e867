"""A view laid out as a cross table."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmine.core.columns import HIDDEN, Name, SortKey, match_name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Origin, Table
from sqlmine.describe.cubes.answering import Store, answer
from sqlmine.describe.cubes.query import Query
from sqlmine.errors import InputError, LimitError

MOST_COLUMNS = 2000
PLACE = f"{HIDDEN}place"
TOTAL, MISSING = "Total", "(missing)"


def pivot(
    run: Run,
    store: Store,
    query: Query,
    rows: Sequence[str],
    columns: Sequence[str],
    measure: str | None,
    totals: bool,
) -> Table:
    """Totals are views of their own, so they are right for any measure."""
    definition = store.definition
    known = [*definition.measures.names, "count"]
    measure = known[0] if measure is None else match_name("measure", measure, known)
    down, across = _axis(store, query, rows), _axis(store, query, columns)
    if shared := down.keys() & across.keys():
        raise InputError(f"The dimension {min(shared)!r} is on both axes. Put it on one.")
    query = replace(query, measures=() if measure == "count" else (measure,))

    def view(levels: dict[str, int]) -> Table:
        return answer(run, store, replace(query, levels=levels))

    by_rows, by_columns = view(down), view(across)
    row_levels, stub = _numbered(run, by_rows)
    column_levels, header = _numbered(run, by_columns)
    if len(header) > MOST_COLUMNS:
        raise LimitError(
            f"The pivot would have {len(header):,} columns, and the limit is {MOST_COLUMNS:,}. "
            "Roll up, dice, or swap the axes."
        )
    blocks = [(by_rows, True, False), (by_columns, False, True), (view({}), False, False)]
    blocks = [*(blocks if totals else []), (view(down | across), True, True)]
    taken = {level.name.lower() for level in row_levels}
    headings = [
        (place, _unused(label, taken)) for place, label in _labels(run, header, len(column_levels))
    ]
    if totals:
        headings.append((0, _unused(TOTAL, taken)))
    total = _total_label(run, stub)
    spread = run.store(
        "describe/cubes/pivot",
        blocks=[{"view": v.relation, "by_rows": r, "by_columns": c} for v, r, c in blocks],
        stub=stub,
        header=header,
        rows=row_levels,
        columns=column_levels,
        measure=Name(measure),
        headings=[(place, Name(heading)) for place, heading in headings],
        total=total,
    )
    result = run.result(spread, [SortKey(PLACE)])
    layout = {
        "rows": [level.name for level in row_levels],
        "columns": [level.name for level in column_levels],
        "headings": [heading for place, heading in headings if place],
        "measure": measure,
        "total": total if totals else None,
    }
    result.origin = Origin("cube pivot", layout)
    return result


def _axis(store: Store, query: Query, names: Sequence[str]) -> dict[str, int]:
    """A level stands for itself, and a dimension for the level that the view has it at."""
    if not names:
        raise InputError(
            "A pivot needs a level or dimension for its rows, and one for its columns."
        )
    definition = store.definition
    levels: dict[str, int] = {}
    for name in names:
        dimension, level = definition.locate(name)
        if name in query.levels and name not in definition.level_names:
            level = query.levels[name]
        held = levels.get(dimension, level)
        levels[dimension] = definition.finer(held, level)
    return levels


def _numbered(run: Run, view: Table) -> tuple[Sequence[Name], Relation]:
    levels = view.columns[: [column.name for column in view.columns].index("count")]
    axis = run.store("describe/cubes/numbered", view=view.relation, levels=levels, order=view.order)
    return levels, axis


def _labels(run: Run, header: Relation, depth: int) -> list[tuple[int, str]]:
    labelled = []
    for row in run.collect(header, "headings").to_pylist():
        path = [row[f"{HIDDEN}label{i}"] for i in range(depth)]
        labelled.append((row[PLACE], " / ".join(MISSING if p is None else p for p in path)))
    return sorted(labelled)


def _unused(label: str, taken: set[str]) -> str:
    """Column names cannot be empty, reserved, or alike but for case."""
    if not label or label.lower().startswith(HIDDEN):
        label = f"'{label}'"
    name, repeat = label, 1
    while name.lower() in taken:
        repeat += 1
        name = f"{label} ({repeat})"
    taken.add(name.lower())
    return name


def _total_label(run: Run, stub: Relation) -> str:
    alike = run.rows("describe/cubes/labels_like", axis=stub, start=TOTAL.lower())
    return _unused(TOTAL, {row["label"] for row in alike})
