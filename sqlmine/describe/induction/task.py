"""From data and options to a task: its attributes, their hierarchies and the measures."""

from collections.abc import Mapping
from typing import Any

from sqlmine.core.columns import Column, refuse_repeats
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.describe.cubes.measures import MeasureSet, split
from sqlmine.describe.induction.attributes import attributes_of
from sqlmine.describe.induction.intervals import natural_hierarchies
from sqlmine.describe.induction.options import InductionOptions
from sqlmine.describe.induction.prime import FIRST_ROWS, WEIGHT, Task
from sqlmine.describe.induction.source import Cells
from sqlmine.errors import InputError
from sqlmine.prepare.hierarchies.model import Hierarchy
from sqlmine.prepare.hierarchies.sources import resolve


def task_of(
    run: Run, options: InductionOptions, cells: Cells | None, label: Column | None = None
) -> Task:
    measures = cells.measures if cells else split(run, options.measures)
    weights = ["t_weight", "d_weight"] if label else ["t_weight"]
    refuse_repeats(["count", *weights, *measures.names], "Rename the measure.")
    stated = {name: how for name, how in options.hierarchies.items() if not _is_auto(how)}
    hierarchies = resolve(run, stated)
    inherited = cells.hierarchies if cells else {}
    named = run.columns(list(options.hierarchies))
    if chosen := cells.attributes if cells else options.columns:
        columns = [column for column in run.columns(chosen) if column != label]
    else:
        taken = _higher(run, hierarchies) | _measured(run, measures)
        columns = [c for c in run.data.columns if c != label and (c in named or c not in taken)]
    if not columns:
        raise InputError("There is no attribute to describe the rows by. Name some in columns.")
    for column in named:
        if column not in columns:
            raise InputError(f"hierarchies names {column.name!r}, which is not among the columns.")
    hierarchies = {**inherited, **hierarchies}
    bare = [column for column in columns if column.name not in hierarchies]
    numbers = [column for column in bare if column.is_number]
    # Naming "auto" for a text column is refused there.
    others = [c for c in bare if c.is_time or (c in named and not c.is_number)]
    hierarchies |= resolve(run, {column.name: "auto" for column in others})
    read = [name for c in columns if c.name in hierarchies for name in hierarchies[c.name].reads]
    first = _first_rows(run, [*columns, *run.columns(read), *([label] if label else [])])
    weight = WEIGHT if cells else None
    hierarchies |= natural_hierarchies(run, numbers, Table(run.data.warehouse, first), weight)
    attributes = attributes_of(run, columns, hierarchies)
    data = run.result(run.data.relation, run.data.order, members=run.data.members)
    data.info = {"notes": list(run.info["notes"])}
    return Task(data, first, attributes, measures, cells is not None, label)


def _is_auto(source: Any) -> bool:
    return isinstance(source, str) and source == "auto"


def _first_rows(run: Run, columns: list[Column]) -> Relation:
    return run.store(
        "describe/induction/first_rows",
        relation=run.data.relation,
        columns=list(dict.fromkeys(columns)),
        rows=FIRST_ROWS,
    )


def _higher(run: Run, hierarchies: Mapping[str, Hierarchy]) -> set[Column]:
    return set(run.columns([name for one in hierarchies.values() for name in one.reads[1:]]))


def _measured(run: Run, measures: MeasureSet) -> set[Column]:
    if not measures.parts:
        return set()
    import sqlglot

    arguments = (sqlglot.parse_one(part.argument, dialect="duckdb") for part in measures.parts)
    names = {node.name for tree in arguments for node in tree.find_all(sqlglot.exp.Column)}
    return {column for column in run.data.columns if column.name in names}
