"""Row-wise results: lazy projections that keep every row, its place, and every other column."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlmine.core.columns import HIDDEN, Name, refuse_repeats
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql


def rowwise(
    run: Run,
    *,
    changed: Mapping[str, Sql] | None = None,
    added: Mapping[str, Sql] | None = None,
    dropped: Collection[str] = (),
    model: Any = None,
    members: Mapping[str, Sequence[str]] | None = None,
    source: Relation | None = None,
) -> Table:
    """The run's data with columns changed in place, added at the end or dropped.

    `source` stands in for the data's relation when the expressions need working columns beside
    it. If that takes a join, which reorders rows, first set `run.data = run.data.in_order()`.
    """
    data, changed, added = run.data, changed or {}, added or {}
    kept = [column for column in data.columns if column.name not in dropped]
    refuse_repeats([*(column.name for column in kept), *added], "Rename the column in the data.")
    order = [replace(key, name=f"{HIDDEN}order{i}") for i, key in enumerate(data.order)]
    outputs: list[tuple[Sql | Name, Name]] = [
        *((changed.get(column.name, column), column) for column in kept),
        *((value, Name(name)) for name, value in added.items()),
        *zip(data.order, order, strict=True),
    ]
    relation = run.query("core/project", relation=source or data.relation, outputs=outputs)
    still_ordered = {column.name: column.members for column in kept if column.name not in changed}
    return run.result(relation, order, model, {**still_ordered, **(members or {})})
