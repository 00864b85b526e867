"""The prime relation: the data merged at the lowest levels that a result may need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.core.columns import HIDDEN, Column, Name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.describe.cubes.measures import MeasureSet
from sqlmine.describe.induction.attributes import Attribute, Level, Position

FIRST_ROWS = 8192
LABEL = Name(f"{HIDDEN}label")
WEIGHT = Name(f"{HIDDEN}weight")


def stored_part(part: Name) -> Name:
    """Where a cube's cells hold a part of a measure."""
    return Name(HIDDEN + part.name)


@dataclass(frozen=True)
class Task:
    """What stays the same when a threshold or a level changes."""

    data: Table
    first_rows: Relation
    attributes: Sequence[Attribute]
    measures: MeasureSet
    of_cells: bool
    """The data is a cube's base cuboid, whose rows have a `WEIGHT` and stored parts."""
    label: Column | None = None
    target_class: str | None = None
    min_gain: float = 0


@dataclass(frozen=True)
class Prime:
    relation: Relation
    floor: Position
    """The lowest level that it holds of each attribute."""
    distinct: dict[Name, int]
    """The exact number of members of each level that it holds."""

    def holds(self, position: Position) -> bool:
        return all(low <= level for low, level in zip(self.floor, position, strict=True))


def lowest_possible(run: Run, task: Task, limits: Sequence[int]) -> Position:
    """A level that is over its threshold in the first rows is over it in the data."""
    levels = [replace(v, value=v.index or v.value) for one in task.attributes for v in one.levels]
    seen = member_counts(run, _concepts(run, task, task.first_rows, levels), levels)
    return tuple(
        next((n for n, level in enumerate(one.levels) if seen[level.key] <= limit), len(one.levels))
        for one, limit in zip(task.attributes, limits, strict=True)
    )


def prime_relation(run: Run, task: Task, floor: Position, known: Prime | None) -> Prime:
    """One scan, unless the known relation serves."""
    if known:
        if known.holds(floor):
            return known
        floor = tuple(map(min, floor, known.floor))
    run.progress("the prime relation")
    pairs = zip(task.attributes, floor, strict=True)
    levels = [level for one, low in pairs for level in one.levels[low:]]
    alone = [replace(level, path=()) for level in levels]  # every higher level is there already
    merged = _from_data(run, task, levels, alone, task.measures.rolling())
    relation = run.materialize(merged, "prime relation")
    return Prime(relation, floor, member_counts(run, relation, levels))


def merged_tuples(run: Run, task: Task, prime: Prime, levels: Sequence[Level]) -> Relation:
    """The tuples at these levels, with their parts. Holistic measures go back to the data."""
    if task.measures.holistic:
        keys = {key for level in levels for key in (level.key, *level.path)}
        read = [level for one in task.attributes for level in one.levels if level.key in keys]
        return run.materialize(_from_data(run, task, read, levels, task.measures), "holistic")
    return run.query(
        "describe/induction/merge",
        source=prime.relation,
        levels=levels,
        label=Name("label"),
        weight=Name("n"),
        parts=task.measures.merged(run),
    )


def member_counts(run: Run, relation: Relation, levels: Sequence[Level]) -> dict[Name, int]:
    if not levels:
        return {}
    row = run.row("describe/induction/member_counts", relation=relation, levels=levels)
    return {level.key: count for level, count in zip(levels, row.values(), strict=True)}


def _from_data(
    run: Run, task: Task, read: Sequence[Level], levels: Sequence[Level], measures: MeasureSet
) -> Relation:
    data = task.data.relation
    stored = [(WEIGHT, WEIGHT), *((stored_part(part), part) for part in measures.columns)]
    return run.query(
        "describe/induction/merge",
        source=_concepts(run, task, data, read, stored if task.of_cells else ()),
        levels=levels,
        label=LABEL,
        weight=WEIGHT if task.of_cells else None,
        parts=measures.merged(run) if task.of_cells else measures.from_facts(run, data),
    )


def _concepts(
    run: Run,
    task: Task,
    relation: Relation,
    levels: Sequence[Level],
    carried: Sequence[tuple[Name, Name]] = (),
) -> Relation:
    return run.query(
        "describe/induction/levels",
        relation=relation,
        carried=carried,
        levels=levels,
        label=task.label,
        label_key=LABEL,
    )
